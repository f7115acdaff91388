#ifndef LANEC_VERSION_H
#define LANEC_VERSION_H

#define LANEC_VERSION "0.1.0"

#endif
