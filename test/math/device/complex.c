// Each complex function at one point, in each type, and tgmath.h's choice among them.
#include <assert.h>
#include <tgmath.h>

static volatile double real_part = 0.75, imaginary_part = -1.25;

static int is_near(double complex value, double real, double imaginary, double tolerance) {
    return fabs(__real__ value - real) < tolerance && fabs(__imag__ value - imaginary) < tolerance;
}

// The parentheses keep tgmath.h's macros away from the names.
#define GIVES(d, f, l, real, imaginary)                                                            \
    assert(is_near((d)(z), real, imaginary, 1e-14) &&                                              \
           is_near((f)((float complex)z), real, imaginary, 1e-6) &&                                \
           is_near((l)(z), real, imaginary, 1e-14))

int main(void) {
    double complex z = CMPLX(real_part, imaginary_part);
    GIVES(creal, crealf, creall, 0.75, 0);
    GIVES(cimag, cimagf, cimagl, -1.25, 0);
    GIVES(cabs, cabsf, cabsl, 1.45773797371133, 0);
    GIVES(carg, cargf, cargl, -1.03037682652431, 0);
    GIVES(conj, conjf, conjl, 0.75, 1.25);
    GIVES(cproj, cprojf, cprojl, 0.75, -1.25);
    GIVES(csqrt, csqrtf, csqrtl, 1.05065169626078, -0.594868882070379);
    GIVES(cexp, cexpf, cexpl, 0.667537446429132, -2.00900045494095);
    GIVES(clog, clogf, clogl, 0.37688590118819, -1.03037682652431);
    GIVES(csin, csinf, csinl, 1.28722291002649, -1.1721063598927);
    GIVES(ccos, ccosf, ccosl, 1.38173873063426, 1.09193013555397);
    GIVES(ctan, ctanf, ctanl, 0.160807785916206, -0.975363285031236);
    GIVES(csinh, csinhf, csinhl, 0.259294854551163, -1.2286345240951);
    GIVES(ccosh, ccoshf, ccoshl, 0.408242591877969, -0.780365930845853);
    GIVES(ctanh, ctanhf, ctanhl, 1.37260757053378, -0.385795952609751);
    GIVES(casin, casinf, casinl, 0.453276177638794, -1.13239363160531);
    GIVES(cacos, cacosf, cacosl, 1.1175201491561, 1.13239363160531);
    GIVES(catan, catanf, catanl, 1.10714871779409, -0.549306144334055);
    GIVES(casinh, casinhf, casinhl, 1.03171853444778, -0.911738290968488);
    GIVES(cacosh, cacoshf, cacoshl, 1.13239363160531, -1.1175201491561);
    GIVES(catanh, catanhf, catanhl, 0.261492138795672, -0.996825126463919);
    assert(is_near(cpow(z, 2), -1, -1.875, 1e-14) && is_near(cpowl(z, 2), -1, -1.875, 1e-14));
    assert(is_near(cpowf((float complex)z, 2), -1, -1.875, 1e-6));

    assert(sqrt(CMPLX(-4, real_part - real_part)) == 2 * I && sqrt(9) == 3);
    assert(sizeof sqrt(1.0F) == sizeof(float) && sizeof sqrt(z) == sizeof z);
}
