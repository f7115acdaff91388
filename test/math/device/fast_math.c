// Under -ffast-math the float functions are approximate, but near, and doubles stay as they are.
// flags: -ffast-math -D_GNU_SOURCE
#include <assert.h>
#include <math.h>

static volatile float float_in;
static volatile double double_in;

static int is_near(float result, double exact) {
    return fabs(result - exact) <= 0x1p-16 * fmax(fabs(exact), 1);
}

#define CHECK(name) assert(is_near(name##f(float_in), name(double_in)))

int main(void) {
    for (int i = -20; i <= 20; i++) {
        double_in = float_in = (float)i * 0.375F;
        CHECK(sin);
        CHECK(cos);
        float sine, cosine;
        sincosf(float_in, &sine, &cosine);
        assert(is_near(sine, sin(double_in)) && is_near(cosine, cos(double_in)));
        CHECK(exp);
        CHECK(exp2);
        CHECK(exp10);
        CHECK(tanh);
        double_in = float_in = (float)i * 0.0625F;
        CHECK(tan);
        for (int whole = i ? -3 : 0; whole <= 3; whole++) {
            volatile float power = (float)whole;
            assert(is_near(powf(float_in, power), pow(double_in, power)));
        }
        double_in = float_in = (float)(i + 21) * 0.25F;
        CHECK(log);
        CHECK(log2);
        CHECK(log10);
        assert(is_near(powf(float_in, float_in), pow(double_in, double_in)));
    }
    double_in = 1;
    assert(exp(double_in) == M_E);
}
