// lanec has no message catalogues, which libc++ expects of every Unix.
#ifndef _CXX___LOCALE_DIR_MESSAGES_H
#define _CXX___LOCALE_DIR_MESSAGES_H
#pragma GCC system_header

#include <__locale>

#pragma push_macro("__unix__")
#undef __unix__
#include_next <__locale_dir/messages.h>
#pragma pop_macro("__unix__")

#endif
