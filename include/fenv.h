/* GPUs round to nearest and keep no exception flags. As C prescribes for such a machine, the
   macros of the other directions and of the exceptions are not defined. */
#ifndef _FENV_H
#define _FENV_H

#include <features.h>

__BEGIN_DECLS

typedef int fexcept_t;
typedef struct {
    int __rounding;
} fenv_t;

#define FE_ALL_EXCEPT 0
#define FE_TONEAREST 0
#define FE_DFL_ENV (&__lanec_default_environment)

extern const fenv_t __lanec_default_environment;

int feclearexcept(int);
int fegetexceptflag(fexcept_t *, int);
int feraiseexcept(int);
int fesetexceptflag(const fexcept_t *, int);
int fetestexcept(int);
int fegetround(void);
int fesetround(int);
int fegetenv(fenv_t *);
int feholdexcept(fenv_t *);
int fesetenv(const fenv_t *);
int feupdateenv(const fenv_t *);

__END_DECLS

#endif
