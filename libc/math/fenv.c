// There is one environment and there are no flags, so only requests for what already holds succeed.
#include <fenv.h>

const fenv_t __lanec_default_environment = {FE_TONEAREST};

int feclearexcept(int exceptions) {
    return exceptions != 0;
}

int feraiseexcept(int exceptions) {
    return exceptions != 0;
}

int fetestexcept(int exceptions) {
    (void)exceptions;
    return 0;
}

int fegetexceptflag(fexcept_t *flags, int exceptions) {
    *flags = 0;
    return exceptions != 0;
}

int fesetexceptflag(const fexcept_t *flags, int exceptions) {
    (void)flags;
    return exceptions != 0;
}

int fegetround(void) {
    return FE_TONEAREST;
}

int fesetround(int direction) {
    return direction != FE_TONEAREST;
}

int fegetenv(fenv_t *environment) {
    *environment = __lanec_default_environment;
    return 0;
}

int feholdexcept(fenv_t *environment) {
    return fegetenv(environment);
}

int fesetenv(const fenv_t *environment) {
    return fesetround(environment->__rounding);
}

int feupdateenv(const fenv_t *environment) {
    return fesetenv(environment);
}
