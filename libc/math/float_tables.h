// Printed by test/math/host/coefficients.c. Change that, then run `ninja math-tables`.
#ifndef LIBC_MATH_FLOAT_TABLES_H
#define LIBC_MATH_FLOAT_TABLES_H

#include "libc/math/wide.h"

// clang-format off
static const struct wide ln_2 = {0x1.62e43p-1F, -0x1.05c61p-29F};
static const struct wide log2_e = {0x1.715476p+0F, 0x1.4ae0cp-26F};
static const struct wide ln_10 = {0x1.26bb1cp+1F, -0x1.12aabap-25F};
static const struct wide log10_e = {0x1.bcb7b2p-2F, -0x1.5b235ep-27F};
static const struct wide short_ln_2 = {0x1.62e4p-1F, 0x1.7f7d1cp-20F};
static const struct wide log10_2 = {0x1.344136p-2F, -0x1.ec10cp-27F};
static const struct wide stirling_constant = {0x1.acfe3ap-2F, -0x1.e6d052p-27F};
static const struct wide half_pi = {0x1.921fb6p+0F, -0x1.777a5cp-25F};
static const real half_pi_third_part = -0x1.ee59dap-50F;

// 2^(i / 32)
enum { EXP_STEP_BITS = 5 };
static const struct wide exp_steps[] = {
    {0x1p+0F, 0x0p+0F}, {0x1.059b0ep+0F, -0x1.9d4f52p-25F},
    {0x1.0b5586p+0F, 0x1.9f3122p-25F}, {0x1.11301ep+0F, -0x1.fdb496p-25F},
    {0x1.172b84p+0F, -0x1.c15742p-27F}, {0x1.1d4874p+0F, -0x1.d2e8cap-25F},
    {0x1.2387a6p+0F, 0x1.ceac48p-25F}, {0x1.29e9ep+0F, -0x1.5c0424p-25F},
    {0x1.306fep+0F, 0x1.4636e2p-25F}, {0x1.371a74p+0F, -0x1.18aac6p-25F},
    {0x1.3dea64p+0F, 0x1.824684p-25F}, {0x1.44e086p+0F, 0x1.8624b4p-30F},
    {0x1.4bfdaep+0F, -0x1.593abcp-25F}, {0x1.5342b6p+0F, -0x1.2c561p-25F},
    {0x1.5ab07ep+0F, -0x1.5bd5ecp-27F}, {0x1.6247ecp+0F, -0x1.f8b55p-25F},
    {0x1.6a09e6p+0F, 0x1.9fcef4p-26F}, {0x1.71f75ep+0F, 0x1.1d8beep-25F},
    {0x1.7a1148p+0F, -0x1.829fdp-25F}, {0x1.82589ap+0F, -0x1.accc7cp-26F},
    {0x1.8ace54p+0F, 0x1.15506ep-27F}, {0x1.93737cp+0F, -0x1.e64744p-25F},
    {0x1.9c4918p+0F, 0x1.51f848p-27F}, {0x1.a5503cp+0F, -0x1.b83b54p-25F},
    {0x1.ae89fap+0F, -0x1.a94b14p-26F}, {0x1.b7f77p+0F, -0x1.a09438p-25F},
    {0x1.c199bep+0F, -0x1.3d56b2p-27F}, {0x1.cb720ep+0F, -0x1.8837ccp-27F},
    {0x1.d5818ep+0F, -0x1.822dbcp-27F}, {0x1.dfc974p+0F, -0x1.908c94p-25F},
    {0x1.ea4afap+0F, 0x1.52486cp-27F}, {0x1.f50766p+0F, -0x1.246ebp-26F},
};

// e^x - 1 = x + x^2 P(x), for |x| up to 0.0109
static const real exp_series[] = {
    0x1p-1F, 0x1.5555b8p-3F, 0x1.55558ep-5F,
};

enum { LOG_ROW_BITS = 5 };
static const real first_log_centre = 0x1.68p-1F;
static const struct log_row {
    struct wide minus_log;
    _Alignas(8) real c;
} log_rows[] = {
    {{-0x1.739ep-2F, 0x1.012886p-19F}, 0x1.7p+0F}, {{-0x1.5d1cp-2F, 0x1.2053fcp-21F}, 0x1.68p+0F},
    {{-0x1.4618p-2F, -0x1.78438cp-19F}, 0x1.6p+0F}, {{-0x1.2e8ep-2F, -0x1.5d708ep-21F}, 0x1.58p+0F},
    {{-0x1.1676p-2F, 0x1.aa2a2cp-21F}, 0x1.5p+0F}, {{-0x1.fb9p-3F, -0x1.86d5e4p-19F}, 0x1.48p+0F},
    {{-0x1.c9p-3F, 0x1.070cacp-20F}, 0x1.4p+0F}, {{-0x1.9524p-3F, -0x1.a9cf46p-19F}, 0x1.38p+0F},
    {{-0x1.9524p-3F, -0x1.a9cf46p-19F}, 0x1.38p+0F}, {{-0x1.5ff4p-3F, 0x1.f1eb0ep-20F}, 0x1.3p+0F},
    {{-0x1.2954p-3F, -0x1.2f82p-19F}, 0x1.28p+0F}, {{-0x1.2954p-3F, -0x1.2f82p-19F}, 0x1.28p+0F},
    {{-0x1.e27p-4F, -0x1.db8abcp-22F}, 0x1.2p+0F}, {{-0x1.6f1p-4F, 0x1.6ba8d4p-19F}, 0x1.18p+0F},
    {{-0x1.6f1p-4F, 0x1.6ba8d4p-19F}, 0x1.18p+0F}, {{-0x1.f0ap-5F, -0x1.86008cp-20F}, 0x1.1p+0F},
    {{-0x1.f0ap-5F, -0x1.86008cp-20F}, 0x1.1p+0F}, {{-0x1.f82p-6F, -0x1.361cfp-19F}, 0x1.08p+0F},
    {{0x0p+0F, 0x0p+0F}, 0x1p+0F}, {{0x0p+0F, 0x0p+0F}, 0x1p+0F},
    {{0x1.041p-5F, 0x1.76279ep-19F}, 0x1.fp-1F}, {{0x1.0858p-4F, 0x1.8b59e4p-20F}, 0x1.ep-1F},
    {{0x1.4d3p-4F, 0x1.15d208p-20F}, 0x1.d8p-1F}, {{0x1.da7p-4F, 0x1.3b1c22p-19F}, 0x1.c8p-1F},
    {{0x1.366p-3F, -0x1.a7f538p-22F}, 0x1.b8p-1F}, {{0x1.5bf4p-3F, 0x1.ad50f6p-25F}, 0x1.bp-1F},
    {{0x1.823cp-3F, 0x1.6551a4p-23F}, 0x1.a8p-1F}, {{0x1.d104p-3F, -0x1.01b354p-20F}, 0x1.98p-1F},
    {{0x1.f99p-3F, 0x1.c6cb3cp-19F}, 0x1.9p-1F}, {{0x1.1178p-2F, 0x1.d044fcp-19F}, 0x1.88p-1F},
    {{0x1.2696p-2F, 0x1.089a6ep-21F}, 0x1.8p-1F}, {{0x1.3c26p-2F, -0x1.b1199ap-19F}, 0x1.78p-1F},
};

// log(1 + x) = x + x^2 P(x), for |x| up to 0.02375
static const real log_series[] = {
    -0x1p-1F, 0x1.555554p-2F, -0x1.0018a8p-2F, 0x1.99c44ap-3F,
};

// log(1 + x) = x - x^2 / 2 - x^3 P(x) / 2, for |x| up to 0.02375
static const real precise_log_series[] = {
    -0x1.555554p-1F, 0x1p-1F, -0x1.99c3dep-2F, 0x1.557aaep-2F,
};

// 2 / pi in base 2^32, from its whole part on
static const real_bits two_over_pi_bits[] = {
    0x00000000, 0xa2f9836e, 0x4e441529, 0xfc2757d1,
    0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab,
};

// sin x = x + x^3 P(x^2), for |x| up to 0.791
static const real sine_series[] = {
    -0x1.555542p-3F, 0x1.11068ap-7F, -0x1.990ffap-13F,
};

// cos x = 1 - x^2 / 2 + x^4 P(x^2), for |x| up to 0.791
static const real cosine_series[] = {
    0x1.555548p-5F, -0x1.6c0adcp-10F, 0x1.9995a8p-16F,
};

// 3x cot x = 3 - x^2 + x^4 P(x^2), for |x| up to 0.791
static const real cotangent_series[] = {
    -0x1.1110d2p-4F, -0x1.a04246p-8F, -0x1.4858eap-11F, -0x1.437152p-14F,
};

// asin x = x + x^3 P(x^2), for |x| up to 0.578125
static const real asin_series_reach = 0x1.28p-1F;
static const real asin_series[] = {
    0x1.555508p-3F, 0x1.33535p-4F, 0x1.692abp-5F, 0x1.1e7292p-5F,
    0x1.fa0cacp-9F, 0x1.9f72dcp-5F,
};

// atan x = x + x^3 P(x^2), for |x| up to 0.035
static const real atan_series[] = {
    -0x1.55554ep-2F, 0x1.991644p-3F,
};

// The angles of the points (16, i), (i, 16), (-16, i) and (-i, 16)
enum { ATAN_STEPS = 16 };
static const struct wide atan_steps[][ATAN_STEPS + 1] = {{
    {0x0p+0F, 0x0p+0F}, {0x1.ff55bcp-5F, -0x1.1a6042p-30F},
    {0x1.fd5baap-4F, -0x1.54f424p-30F}, {0x1.7b97b4p-3F, 0x1.79cb6p-28F},
    {0x1.f5b76p-3F, -0x1.b4dfc8p-29F}, {0x1.362774p-2F, -0x1.1f0286p-27F},
    {0x1.6f6194p-2F, 0x1.e4defp-30F}, {0x1.a64eecp-2F, 0x1.e611fep-29F},
    {0x1.dac67p-2F, 0x1.586ed4p-28F}, {0x1.0657eap-1F, -0x1.6499e6p-26F},
    {0x1.1e00bap-1F, 0x1.7bdfd6p-26F}, {0x1.345f02p-1F, -0x1.98e422p-28F},
    {0x1.4978fap-1F, 0x1.934f7p-28F}, {0x1.5d5898p-1F, 0x1.c5a6c6p-27F},
    {0x1.700a7cp-1F, 0x1.5e118cp-27F}, {0x1.819d0cp-1F, -0x1.1d4eb6p-26F},
    {0x1.921fb6p-1F, -0x1.777a5cp-26F},
}, {
    {0x1.921fb6p+0F, -0x1.777a5cp-25F}, {0x1.822508p+0F, -0x1.2ea75ap-25F},
    {0x1.7249fap+0F, 0x1.532d44p-25F}, {0x1.62acbep+0F, 0x1.594c38p-25F},
    {0x1.5368cap+0F, -0x1.5c2c6p-25F}, {0x1.4495d8p+0F, 0x1.a08c8ap-26F},
    {0x1.36475p+0F, 0x1.e57aaep-27F}, {0x1.288bfap+0F, 0x1.a8920cp-27F},
    {0x1.1b6e1ap+0F, -0x1.a28838p-25F}, {0x1.0ef3cp+0F, 0x1.3ad296p-25F},
    {0x1.031f58p+0F, -0x1.ab5242p-28F}, {0x1.efe068p-1F, 0x1.77444ep-26F},
    {0x1.dac67p-1F, 0x1.586ed4p-27F}, {0x1.c6e6d2p-1F, 0x1.71bf18p-29F},
    {0x1.b434eep-1F, 0x1.8809fep-28F}, {0x1.a2a26p-1F, -0x1.d1a604p-26F},
    {0x1.921fb6p-1F, -0x1.777a5cp-26F},
}, {
    {0x1.921fb6p+1F, -0x1.777a5cp-24F}, {0x1.8a225ep+1F, 0x1.59de48p-25F},
    {0x1.8234d8p+1F, -0x1.2268c6p-28F}, {0x1.7a663ap+1F, -0x1.e2e26p-29F},
    {0x1.72c44p+1F, -0x1.69d35ep-24F}, {0x1.6b5ac6p+1F, 0x1.ac65f4p-24F},
    {0x1.643382p+1F, 0x1.80f228p-24F}, {0x1.5d55d8p+1F, -0x1.0d55dap-25F},
    {0x1.56c6e8p+1F, -0x1.8d014ap-24F}, {0x1.5089bap+1F, 0x1.e1ac1cp-24F},
    {0x1.4a9f86p+1F, 0x1.298daep-24F}, {0x1.4507f4p+1F, 0x1.a213e6p-24F},
    {0x1.3fc176p+1F, 0x1.6f50acp-24F}, {0x1.3ac99p+1F, -0x1.b02f36p-24F},
    {0x1.361d16p+1F, 0x1.730dc6p-26F}, {0x1.31b872p+1F, 0x1.9fb2a2p-25F},
    {0x1.2d97c8p+1F, -0x1.99bc5cp-28F},
}, {
    {0x1.921fb6p+0F, -0x1.777a5cp-25F}, {0x1.a21a64p+0F, -0x1.c04d6p-25F},
    {0x1.b1f57p+0F, -0x1.0887f8p-27F}, {0x1.c192acp+0F, -0x1.2103c4p-27F},
    {0x1.d0d6a2p+0F, -0x1.92c85ap-25F}, {0x1.dfa992p+0F, 0x1.031406p-27F},
    {0x1.edf81ap+0F, 0x1.2f5936p-26F}, {0x1.fbb37p+0F, 0x1.4dcd86p-26F},
    {0x1.0468a8p+1F, 0x1.59c9bep-24F}, {0x1.0aa5d4p+1F, 0x1.eb1c58p-24F},
    {0x1.10900ap+1F, -0x1.5cc538p-24F}, {0x1.16279cp+1F, -0x1.d54b7p-24F},
    {0x1.1b6e1ap+1F, -0x1.a28838p-24F}, {0x1.2066p+1F, 0x1.7cf7aap-24F},
    {0x1.25127ap+1F, -0x1.1ff5fap-25F}, {0x1.29771ep+1F, -0x1.0310dcp-24F},
    {0x1.2d97c8p+1F, -0x1.99bc5cp-28F},
}};

// sinh x = x + x^3 P(x^2), for |x| up to 1
static const real sinh_series_reach = 0x1p+0F;
static const real sinh_series[] = {
    0x1.555556p-3F, 0x1.111138p-7F, 0x1.9ffd02p-13F, 0x1.7a4744p-19F,
};

// tanh x = x + x^3 P(x^2), for |x| up to 0.65625
static const real tanh_series_reach = 0x1.5p-1F;
static const real tanh_series[] = {
    -0x1.555552p-2F, 0x1.110fecp-3F, -0x1.b9d81ep-5F, 0x1.62a204p-6F,
    -0x1.07a46ep-7F, 0x1.09ae92p-9F,
};

// atanh x = x + x^3 P(x^2), for |x| up to 0.25
static const real atanh_series_reach = 0x1p-2F;
static const real atanh_series[] = {
    0x1.55554cp-2F, 0x1.99a33ep-3F, 0x1.22d5c6p-3F, 0x1.0303bap-3F,
};

// erf x = x + x P(x^2), for |x| up to 0.5
static const real erf_series_reach = 0x1p-1F;
static const real erf_series[] = {
    0x1.06eba8p-3F, -0x1.812746p-2F, 0x1.ce2ef2p-4F, -0x1.b8203p-6F,
    0x1.54d07ep-8F, -0x1.936aa8p-11F,
};

enum { PIECE_BITS = 3, PIECE_ALIGNMENT = 16 };

// erf(x), from 0.5 to 4
static const real erf_pieces_start = 0x1p-1F;
static const _Alignas(PIECE_ALIGNMENT) real erf_pieces[][8] = {
    {0x1.1855a6p-1F, -0x1.61157cp-32F, 0x1.b3aafcp-1F, -0x1.cee5acp-2F,
     -0x1.fa029ap-4F, 0x1.77cd74p-3F, -0x1.f6ed44p-10F, -0x1.8dec3ap-5F},
    {0x1.32a54cp-1F, 0x1.71b6dp-26F, 0x1.96165p-1F, -0x1.e23a7ep-2F,
     -0x1.3f5ee4p-4F, 0x1.70e46ap-3F, -0x1.3d4fbap-6F, -0x1.69f1b2p-5F},
    {0x1.4b1372p-1F, -0x1.8a595ep-26F, 0x1.7791b8p-1F, -0x1.ecef42p-2F,
     -0x1.15c3ccp-5F, 0x1.5f689p-3F, -0x1.1d6ee6p-5F, -0x1.384594p-5F},
    {0x1.619556p-1F, 0x1.f74576p-31F, 0x1.58a446p-1F, -0x1.ef6c24p-2F,
     0x1.e83dcep-8F, 0x1.44cc66p-3F, -0x1.87944cp-5F, -0x1.f90f0ap-6F},
    {0x1.76287p-1F, 0x1.ee418ep-26F, 0x1.39ccc2p-1F, -0x1.ea4feep-2F,
     0x1.715e5p-5F, 0x1.22cdbep-3F, -0x1.da0d1p-5F, -0x1.754f7ap-6F},
    {0x1.88d1cep-1F, -0x1.716ba4p-26F, 0x1.1b7e98p-1F, -0x1.de65a2p-2F,
     0x1.406866p-4F, 0x1.f6b0ccp-4F, -0x1.09a5dcp-4F, -0x1.da745ap-7F},
    {0x1.999d42p-1F, -0x1.b56a3ap-27F, 0x1.fc3ee6p-2F, -0x1.cc99p-2F,
     0x1.b37334p-4F, 0x1.a0d12p-4F, -0x1.199ae2p-4F, -0x1.a107bcp-8F},
    {0x1.a89c86p-1F, -0x1.e90556p-26F, 0x1.c40b08p-2F, -0x1.b5eaaep-2F,
     0x1.0847c6p-3F, 0x1.47de0cp-4F, -0x1.1d80bep-4F, 0x1.313d82p-10F},
    {0x1.bbef1p-1F, -0x1.086778p-27F, 0x1.75a91ap-2F, -0x1.8d03acp-2F,
     0x1.395462p-3F, 0x1.88e12p-5F, -0x1.0f2242p-4F, 0x1.5cdf9p-7F},
    {0x1.d0580cp-1F, -0x1.a605b6p-26F, 0x1.1a0dc6p-2F, -0x1.4ef05ap-2F,
     0x1.5648aap-3F, 0x1.40fc5ap-7F, -0x1.c07d48p-5F, 0x1.37dee2p-6F},
    {0x1.df85eap-1F, 0x1.1b6312p-26F, 0x1.9cb5bep-3F, -0x1.0ed744p-2F,
     0x1.5066ccp-3F, -0x1.419f58p-6F, -0x1.3f3426p-5F, 0x1.6c8be2p-6F},
    {0x1.ea773p-1F, 0x1.da1778p-26F, 0x1.24a7b8p-3F, -0x1.a4b118p-3F,
     0x1.319c8p-3F, -0x1.3db5a8p-5F, -0x1.7078bp-6F, 0x1.59746p-6F},
    {0x1.f21cap-1F, -0x1.da1f32p-26F, 0x1.92470ap-4F, -0x1.3a478p-3F,
     0x1.045404p-3F, -0x1.8a7c6p-5F, -0x1.08a1cp-7F, 0x1.16d124p-6F},
    {0x1.f74a6ep-1F, -0x1.971f2p-27F, 0x1.0bf97ep-4F, -0x1.c43506p-4F,
     0x1.a36892p-4F, -0x1.9647a4p-5F, 0x1.63e0acp-9F, 0x1.7e907cp-7F},
    {0x1.fab0dep-1F, -0x1.d8bb3ep-27F, 0x1.5a08e8p-5F, -0x1.399812p-4F,
     0x1.414104p-4F, -0x1.7535aep-5F, 0x1.360cacp-7F, 0x1.a48c8p-8F},
    {0x1.fcdaccp-1F, 0x1.417f6ep-26F, 0x1.b1160ap-6F, -0x1.a38d5ap-5F,
     0x1.d5bdbp-5F, -0x1.3b35e8p-5F, 0x1.9c876ap-7F, 0x1.1631cap-9F},
    {0x1.fea422p-1F, -0x1.ca69b8p-27F, 0x1.94624cp-7F, -0x1.ada872p-6F,
     0x1.0ea54ep-5F, -0x1.afe692p-6F, 0x1.97c5a6p-7F, -0x1.d38fb6p-10F},
    {0x1.ff996p-1F, 0x1.e7d666p-26F, 0x1.06918cp-8F, -0x1.37ccd4p-7F,
     0x1.c1ebdcp-7F, -0x1.ae5a72p-7F, 0x1.11f5a8p-7F, -0x1.96092cp-9F},
    {0x1.ffe514p-1F, 0x1.77b834p-26F, 0x1.2ce89ep-10F, -0x1.8af148p-9F,
     0x1.407d5p-8F, -0x1.62d4e6p-8F, 0x1.15a346p-8F, -0x1.265eb2p-9F},
    {0x1.fff9bap-1F, 0x1.083a1p-27F, 0x1.30539ep-12F, -0x1.b5782p-11F,
     0x1.89d9eap-10F, -0x1.ed48d4p-10F, 0x1.c4e88p-10F, -0x1.2bd5a6p-10F},
    {0x1.fffeb4p-1F, -0x1.44d98p-29F, 0x1.0f9e3ap-14F, -0x1.a86712p-13F,
     0x1.a3642cp-12F, -0x1.24511ap-11F, 0x1.325246p-11F, -0x1.dd7b5cp-12F},
    {0x1.ffffc4p-1F, -0x1.d24c26p-26F, 0x1.abe0fcp-17F, -0x1.690592p-15F,
     0x1.843aap-14F, -0x1.298938p-13F, 0x1.5d57aap-13F, -0x1.363286p-13F},
    {0x1.fffff6p-1F, 0x1.8c3da6p-29F, 0x1.296ae6p-19F, -0x1.0d888ap-17F,
     0x1.392dfap-16F, -0x1.056cbep-15F, 0x1.5365f6p-15F, -0x1.5039cp-15F},
    {0x1.fffffep-1F, 0x1.259db2p-26F, 0x1.6ce298p-22F, -0x1.617ac8p-20F,
     0x1.b92406p-19F, -0x1.8e0a12p-18F, 0x1.1ae046p-17F, -0x1.3419cp-17F},
};

// e^(x^2) erfc(x), from 0.5 to 11
static const real erfc_pieces_start = 0x1p-1F;
static const _Alignas(PIECE_ALIGNMENT) real erfc_pieces[][8] = {
    {0x1.3334eap-1F, 0x1.b09efp-28F, -0x1.f6a562p-2F, 0x1.5b61f8p-2F,
     -0x1.a821c8p-3F, 0x1.d571fcp-4F, -0x1.df458ep-5F, 0x1.c8658ep-6F},
    {0x1.242708p-1F, 0x1.d4766ap-27F, -0x1.cd992p-2F, 0x1.363b26p-2F,
     -0x1.71dd56p-3F, 0x1.90daep-4F, -0x1.9184d2p-5F, 0x1.77b6dep-6F},
    {0x1.164fc6p-1F, 0x1.42559p-28F, -0x1.a8e46cp-2F, 0x1.15c9a6p-2F,
     -0x1.437574p-3F, 0x1.574e36p-4F, -0x1.5169eap-5F, 0x1.3644a6p-6F},
    {0x1.098ea4p-1F, -0x1.302686p-26F, -0x1.87fbbep-2F, 0x1.f2c0acp-3F,
     -0x1.1ba8aap-3F, 0x1.26df7p-4F, -0x1.1c6564p-5F, 0x1.01032ap-6F},
    {0x1.fb8e56p-2F, -0x1.d3ac9cp-28F, -0x1.6a676ep-2F, 0x1.c0db0ep-3F,
     -0x1.f2da4cp-4F, 0x1.fbfb9p-5F, -0x1.e0d418p-6F, 0x1.ab151p-7F},
    {0x1.e5c0bep-2F, 0x1.b9f452p-28F, -0x1.4fc092p-2F, 0x1.94ec86p-3F,
     -0x1.b7ccc6p-4F, 0x1.b6c442p-5F, -0x1.97a358p-6F, 0x1.63e57cp-7F},
    {0x1.d18882p-2F, -0x1.860042p-28F, -0x1.37ae6ap-2F, 0x1.6e24e4p-3F,
     -0x1.84b9d8p-4F, 0x1.7c015cp-5F, -0x1.5a8fa4p-6F, 0x1.296fcp-7F},
    {0x1.bebec8p-2F, 0x1.8c461p-27F, -0x1.21e43p-2F, 0x1.4bd376p-3F,
     -0x1.586f5ap-4F, 0x1.49fb0ep-5F, -0x1.27723cp-6F, 0x1.f2927ep-8F},
    {0x1.a4f55p-2F, 0x1.8be354p-27F, -0x1.04ec88p-2F, 0x1.1f74p-3F,
     -0x1.209264p-4F, 0x1.0c4c66p-5F, -0x1.d3d644p-7F, 0x1.80d41ep-8F},
    {0x1.867492p-2F, 0x1.e302fp-29F, -0x1.c841f2p-3F, 0x1.de35acp-4F,
     -0x1.cb857ep-5F, 0x1.9abcbap-6F, -0x1.5963d2p-7F, 0x1.12c1dap-8F},
    {0x1.6bb376p-2F, 0x1.52721ap-27F, -0x1.917d7ap-3F, 0x1.90e47cp-4F,
     -0x1.71140cp-5F, 0x1.3d5e9ap-6F, -0x1.018946p-7F, 0x1.8c6b26p-9F},
    {0x1.5416ap-2F, 0x1.658786p-28F, -0x1.63698ep-3F, 0x1.528b08p-4F,
     -0x1.2ae45p-5F, 0x1.eedba8p-7F, -0x1.83b80cp-8F, 0x1.20d36ep-9F},
    {0x1.3f20dp-2F, 0x1.7f353p-30F, -0x1.3c5e94p-3F, 0x1.1fdbb4p-4F,
     -0x1.e7e4f6p-6F, 0x1.8518fcp-7F, -0x1.268292p-8F, 0x1.a8e3c6p-10F},
    {0x1.2c6c3ep-2F, -0x1.aa73dep-27F, -0x1.1b110cp-3F, 0x1.ecaedep-5F,
     -0x1.9126c4p-6F, 0x1.346c42p-7F, -0x1.c34df2p-9F, 0x1.3b62bp-10F},
    {0x1.1ba58ep-2F, 0x1.28c6dap-29F, -0x1.fcf6c4p-4F, 0x1.a82deep-5F,
     -0x1.4c2306p-6F, 0x1.ecb8aep-8F, -0x1.5ca79cp-9F, 0x1.d84f38p-11F},
    {0x1.0c8804p-2F, -0x1.02b6a6p-29F, -0x1.cb9b14p-4F, 0x1.6f473p-5F,
     -0x1.14d04ap-6F, 0x1.8c7592p-8F, -0x1.0f7c12p-9F, 0x1.649ff2p-11F},
    {0x1.f0fd28p-3F, 0x1.fb8414p-28F, -0x1.8d6f74p-4F, 0x1.2adaf8p-5F,
     -0x1.aa2404p-7F, 0x1.21deaap-8F, -0x1.7b1452p-10F, 0x1.dbde66p-12F},
    {0x1.c3987ep-3F, -0x1.f65e8ep-28F, -0x1.4baeacp-4F, 0x1.cdc88p-6F,
     -0x1.32a888p-7F, 0x1.8680aap-9F, -0x1.dfd124p-11F, 0x1.1c03ap-12F},
    {0x1.9d7738p-3F, 0x1.c3e9b6p-28F, -0x1.18737ap-4F, 0x1.6afd3cp-6F,
     -0x1.c28daap-8F, 0x1.0d408cp-9F, -0x1.378f1cp-11F, 0x1.5c817p-13F},
    {0x1.7d0a5ep-3F, 0x1.3baae2p-28F, -0x1.dfc02p-5F, 0x1.21c23ap-6F,
     -0x1.512f7ap-8F, 0x1.7b4032p-10F, -0x1.9e34d8p-12F, 0x1.b69fp-14F},
    {0x1.612a82p-3F, -0x1.b575c8p-28F, -0x1.9e8804p-5F, 0x1.d503e2p-7F,
     -0x1.009a84p-8F, 0x1.104966p-10F, -0x1.194d72p-12F, 0x1.1a8718p-14F},
    {0x1.48f8f2p-3F, -0x1.facc92p-28F, -0x1.696d36p-5F, 0x1.804cc2p-7F,
     -0x1.8c84aep-9F, 0x1.8de5ep-11F, -0x1.85a936p-13F, 0x1.73dbeep-15F},
    {0x1.33cb1ap-3F, -0x1.d0c502p-28F, -0x1.3dacc8p-5F, 0x1.3e6832p-7F,
     -0x1.369922p-9F, 0x1.276af8p-11F, -0x1.12c8c8p-13F, 0x1.f33524p-16F},
    {0x1.211c62p-3F, 0x1.64938cp-29F, -0x1.193eb8p-5F, 0x1.0a7a06p-7F,
     -0x1.ecb572p-10F, 0x1.bd21a2p-12F, -0x1.8a045ep-14F, 0x1.5540f2p-16F},
    {0x1.08e62cp-3F, 0x1.d19132p-28F, -0x1.da3954p-6F, 0x1.9ef716p-8F,
     -0x1.637298p-10F, 0x1.2a65a2p-12F, -0x1.edb39p-15F, 0x1.8f4108p-17F},
    {0x1.dc603ap-4F, 0x1.f3bf42p-31F, -0x1.81149cp-6F, 0x1.317c14p-8F,
     -0x1.dc1a76p-11F, 0x1.6cc0aep-13F, -0x1.13f732p-15F, 0x1.9992fep-18F},
    {0x1.b096fap-4F, 0x1.9c28dep-29F, -0x1.3e981cp-6F, 0x1.cdeae2p-9F,
     -0x1.49d452p-11F, 0x1.d03dc2p-14F, -0x1.43366ep-16F, 0x1.ba9d6ap-19F},
    {0x1.8c1404p-4F, 0x1.39aaa2p-29F, -0x1.0bc46cp-6F, 0x1.653504p-9F,
     -0x1.d662b8p-12F, 0x1.31ddbp-14F, -0x1.8a1394p-17F, 0x1.f4706p-20F},
    {0x1.6d2f82p-4F, -0x1.c8118ep-29F, -0x1.c82c14p-7F, 0x1.19a244p-9F,
     -0x1.57e086p-12F, 0x1.9f57acp-15F, -0x1.f194ecp-18F, 0x1.264f2cp-20F},
    {0x1.52b80ep-4F, -0x1.738772p-29F, -0x1.8914e8p-7F, 0x1.c39a4ap-10F,
     -0x1.00e4cep-12F, 0x1.218074p-15F, -0x1.43ea0ap-18F, 0x1.66686p-21F},
    {0x1.3bcc5ap-4F, -0x1.75f29ep-30F, -0x1.5621e4p-7F, 0x1.6f68a6p-10F,
     -0x1.872cc2p-13F, 0x1.9cffe6p-16F, -0x1.b14726p-19F, 0x1.c21802p-22F},
    {0x1.27c2b4p-4F, 0x1.a5f13p-29F, -0x1.2c6aecp-7F, 0x1.2ec814p-10F,
     -0x1.2ed974p-13F, 0x1.2cab72p-16F, -0x1.28d1c2p-19F, 0x1.2274a8p-22F},
    {0x1.0e078p-4F, 0x1.47d23cp-30F, -0x1.f57caep-8F, 0x1.cea23p-11F,
     -0x1.a80e32p-14F, 0x1.82419p-17F, -0x1.5f96eap-20F, 0x1.3c53eep-23F},
    {0x1.e3db9cp-5F, -0x1.1040e2p-31F, -0x1.93108cp-8F, 0x1.4dfd34p-11F,
     -0x1.134f8ap-14F, 0x1.c38fap-18F, -0x1.721ceep-21F, 0x1.2c7bd4p-24F},
    {0x1.b634a6p-5F, -0x1.ff34cap-30F, -0x1.4ae8bcp-8F, 0x1.f1973p-12F,
     -0x1.7480f4p-15F, 0x1.15ad84p-18F, -0x1.9dc8a2p-22F, 0x1.31dfdcp-25F},
};

// gamma(x), from 1 to 2
static const real gamma_pieces_start = 0x1p+0F;
static const _Alignas(PIECE_ALIGNMENT) real gamma_pieces[][8] = {
    {0x1.ef66a8p-1F, -0x1.ab306p-27F, -0x1.da72f2p-2F, 0x1.adf05ap-1F,
     -0x1.645e4ap-1F, 0x1.7372ep-1F, -0x1.5df7fp-1F, 0x1.4e4484p-1F},
    {0x1.d7d9d4p-1F, 0x1.3e7b9ep-28F, -0x1.1fd3e8p-2F, 0x1.455f6cp-1F,
     -0x1.ac86c2p-2F, 0x1.ad50fep-2F, -0x1.61f3c2p-2F, 0x1.31e70cp-2F},
    {0x1.ca931ep-1F, 0x1.51b9bep-28F, -0x1.1c828cp-3F, 0x1.063196p-1F,
     -0x1.02e1b6p-2F, 0x1.0a1a5ep-2F, -0x1.7ba4aep-3F, 0x1.2f5f0cp-3F},
    {0x1.c58ebcp-1F, 0x1.3e0a16p-26F, -0x1.56b928p-6F, 0x1.c10ca8p-2F,
     -0x1.2ca116p-3F, 0x1.619b54p-3F, -0x1.a76e62p-4F, 0x1.426c14p-4F},
    {0x1.c799aep-1F, 0x1.9a8f2ap-26F, 0x1.543f82p-4F, 0x1.977584p-2F,
     -0x1.2eaba4p-4F, 0x1.fa1414p-4F, -0x1.df702ap-5F, 0x1.6d7a58p-5F},
    {0x1.d00a6ap-1F, 0x1.aade76p-26F, 0x1.709b26p-3F, 0x1.85edc4p-2F,
     -0x1.42c28ep-6F, 0x1.88ebacp-4F, -0x1.08ebe2p-5F, 0x1.bacca6p-6F},
    {0x1.de9908p-1F, 0x1.1fd384p-26F, 0x1.19924ap-2F, 0x1.87055ap-2F,
     0x1.8c05bap-6F, 0x1.4cd07ap-4F, -0x1.04f7cep-6F, 0x1.21826cp-6F},
    {0x1.f348f4p-1F, -0x1.04e1bcp-26F, 0x1.7d1ec4p-2F, 0x1.97d8d8p-2F,
     0x1.01d5f6p-4F, 0x1.334086p-4F, -0x1.36c7e2p-8F, 0x1.9f375cp-7F},
};

// log gamma(x) / ((x - 1) (x - 2)), from 0.5 to 8
static const real lgamma_pieces_start = 0x1p-1F;
static const _Alignas(PIECE_ALIGNMENT) real lgamma_pieces[][8] = {
    {0x1.7dc032p-1F, 0x1.1aa3cp-28F, -0x1.14f8p-1F, 0x1.41ca88p-1F,
     -0x1.baf06p-1F, 0x1.4a55fap+0F, -0x1.031ef2p+1F, 0x1.a11468p+1F},
    {0x1.6d9928p-1F, -0x1.5aa274p-27F, -0x1.e2b8a4p-2F, 0x1.f81314p-2F,
     -0x1.373756p-1F, 0x1.a049c6p-1F, -0x1.248274p+0F, 0x1.a5fdd2p+0F},
    {0x1.5f6d78p-1F, -0x1.1102e2p-26F, -0x1.aa45f6p-2F, 0x1.946054p-2F,
     -0x1.c4c41ep-2F, 0x1.12813p-1F, -0x1.5d6c66p-1F, 0x1.c8ccb8p-1F},
    {0x1.52d85p-1F, 0x1.861b18p-28F, -0x1.7c8b5cp-2F, 0x1.4ad5dcp-2F,
     -0x1.52dafcp-2F, 0x1.77c5b6p-2F, -0x1.b53314p-2F, 0x1.0549f6p-1F},
    {0x1.478f78p-1F, 0x1.2f3d1cp-26F, -0x1.56d312p-2F, 0x1.13266ep-2F,
     -0x1.03b476p-2F, 0x1.0954cap-2F, -0x1.1c48fp-2F, 0x1.390208p-2F},
    {0x1.3d5ad2p-1F, -0x1.6ae7fp-31F, -0x1.373c2ap-2F, 0x1.d017d6p-3F,
     -0x1.963188p-3F, 0x1.80b7eep-3F, -0x1.7e00eap-3F, 0x1.85e112p-3F},
    {0x1.340ef8p-1F, 0x1.9ee96p-27F, -0x1.1c6f56p-2F, 0x1.8c196cp-3F,
     -0x1.433452p-3F, 0x1.1d4e2ep-3F, -0x1.07f6aep-3F, 0x1.f626fcp-4F},
    {0x1.2b89bap-1F, 0x1.5ffbbcp-26F, -0x1.05714cp-2F, 0x1.55984p-3F,
     -0x1.051132p-3F, 0x1.af921p-4F, -0x1.75cac8p-4F, 0x1.4ce688p-4F},
    {0x1.1ffbcap-1F, -0x1.e283dap-26F, -0x1.d112f2p-3F, 0x1.162edap-3F,
     -0x1.8456f4p-4F, 0x1.250248p-4F, -0x1.d0d0acp-5F, 0x1.79ed32p-5F},
    {0x1.12733p-1F, 0x1.7c6aecp-27F, -0x1.939c7ep-3F, 0x1.b24a56p-4F,
     -0x1.0fc688p-4F, 0x1.6f6ecp-5F, -0x1.04d8f8p-5F, 0x1.7bff5p-6F},
    {0x1.069fc6p-1F, 0x1.b7e63ap-26F, -0x1.630c7p-3F, 0x1.5b5dc6p-4F,
     -0x1.8a1784p-5F, 0x1.e2976cp-6F, -0x1.3612bep-6F, 0x1.991918p-7F},
    {0x1.f85342p-2F, -0x1.430c4p-29F, -0x1.3bd156p-3F, 0x1.1b7132p-4F,
     -0x1.2620ccp-5F, 0x1.492d38p-6F, -0x1.8256a4p-7F, 0x1.d1c5e8p-8F},
    {0x1.e5a06ep-2F, 0x1.77eb8ap-28F, -0x1.1b8a2ep-3F, 0x1.d6539cp-5F,
     -0x1.c1c7aep-6F, 0x1.cf8258p-7F, -0x1.f49f3p-8F, 0x1.15d194p-8F},
    {0x1.d4c5cp-2F, 0x1.81d47ap-29F, -0x1.00923p-3F, 0x1.8bc088p-5F,
     -0x1.5f028cp-6F, 0x1.4f335ep-7F, -0x1.4f5052p-8F, 0x1.58c8a2p-9F},
    {0x1.c57824p-2F, -0x1.d02d8cp-27F, -0x1.d37b9ep-4F, 0x1.510c86p-5F,
     -0x1.16c71ep-6F, 0x1.f01ab8p-8F, -0x1.ce2b3ep-9F, 0x1.baa69cp-10F},
    {0x1.b77c8cp-2F, -0x1.1d9d7ap-27F, -0x1.ac6492p-4F, 0x1.22133ap-5F,
     -0x1.c19b2ep-7F, 0x1.76855ep-8F, -0x1.467a78p-9F, 0x1.24a1c4p-10F},
    {0x1.a4982ap-2F, 0x1.a1d41ap-27F, -0x1.7b5f08p-4F, 0x1.d7107ap-6F,
     -0x1.4da1bap-7F, 0x1.fb562ep-9F, -0x1.94d032p-10F, 0x1.4b09dep-11F},
    {0x1.8e9332p-2F, -0x1.884d5ep-29F, -0x1.476d24p-4F, 0x1.6e5314p-6F,
     -0x1.d1b0e4p-8F, 0x1.3d42p-9F, -0x1.c4eeb2p-11F, 0x1.4b9354p-12F},
    {0x1.7b6fdep-2F, 0x1.a450f6p-28F, -0x1.1e8916p-4F, 0x1.23f152p-6F,
     -0x1.50c77p-8F, 0x1.9fc22ap-10F, -0x1.0c890ep-11F, 0x1.63e44p-13F},
    {0x1.6a97b2p-2F, 0x1.83a796p-27F, -0x1.fb3daap-5F, 0x1.dac1eep-7F,
     -0x1.f57b1cp-9F, 0x1.1b070ep-10F, -0x1.4de692p-12F, 0x1.9437eep-14F},
    {0x1.5b9c82p-2F, 0x1.06588ep-28F, -0x1.c54446p-5F, 0x1.888974p-7F,
     -0x1.7e85ap-9F, 0x1.8dccc8p-11F, -0x1.afeb2p-13F, 0x1.e141bp-15F},
    {0x1.4e2b6ap-2F, 0x1.c9a238p-27F, -0x1.9852fcp-5F, 0x1.492f66p-7F,
     -0x1.29d2fp-9F, 0x1.1f2ec8p-11F, -0x1.20d9ccp-13F, 0x1.2a22dep-15F},
    {0x1.4204a4p-2F, -0x1.711fccp-27F, -0x1.7267f6p-5F, 0x1.176eb2p-7F,
     -0x1.d7fa3ep-10F, 0x1.a8529p-12F, -0x1.8d9136p-14F, 0x1.7e37f4p-16F},
    {0x1.36f62p-2F, -0x1.759b3p-27F, -0x1.520caap-5F, 0x1.df6ce6p-8F,
     -0x1.7bb86ap-10F, 0x1.3fcd08p-12F, -0x1.1878a4p-14F, 0x1.f8b9c6p-17F},
    {0x1.2818a4p-2F, 0x1.b60b5cp-28F, -0x1.29a1acp-5F, 0x1.83723ep-8F,
     -0x1.18ce12p-10F, 0x1.b02464p-13F, -0x1.5b1d6p-15F, 0x1.1d0222p-17F},
    {0x1.16e1f4p-2F, 0x1.ba435ep-30F, -0x1.fe105ep-6F, 0x1.2b7abap-8F,
     -0x1.862ca4p-11F, 0x1.0d57eap-13F, -0x1.8369bap-16F, 0x1.1ce2d8p-18F},
    {0x1.080678p-2F, -0x1.b3b1ccp-28F, -0x1.bb648ep-6F, 0x1.da9582p-9F,
     -0x1.18e6a8p-11F, 0x1.5fca8ap-14F, -0x1.ca3d2p-17F, 0x1.312e5p-19F},
    {0x1.f610aap-3F, -0x1.49cb6ep-30F, -0x1.86079ap-6F, 0x1.7fc12p-9F,
     -0x1.a06dd4p-12F, 0x1.dd5a8ap-15F, -0x1.1c2ba6p-17F, 0x1.59f2ap-20F},
    {0x1.df17a6p-3F, 0x1.d23ee8p-28F, -0x1.5a838ep-6F, 0x1.3b9ecap-9F,
     -0x1.3c453ep-12F, 0x1.4e54fp-15F, -0x1.6ea48ep-18F, 0x1.9b10fcp-21F},
    {0x1.ca9882p-3F, -0x1.19e6cep-28F, -0x1.367786p-6F, 0x1.0758fap-9F,
     -0x1.ea6632p-13F, 0x1.e118f6p-16F, -0x1.e91ba6p-19F, 0x1.fc46b8p-22F},
    {0x1.b829f2p-3F, -0x1.f33352p-28F, -0x1.18344ap-6F, 0x1.bcef7p-10F,
     -0x1.82f9f8p-13F, 0x1.62399ep-16F, -0x1.4fb422p-19F, 0x1.4522bp-22F},
    {0x1.a779b4p-3F, -0x1.de89bap-29F, -0x1.fd012p-7F, 0x1.7bedfp-10F,
     -0x1.361526p-13F, 0x1.0a14aap-16F, -0x1.d862f4p-20F, 0x1.ac6f4cp-23F},
};

// The error of Stirling's formula at 1 / x is x P(x^2), for |x| up to 0.125
static const real stirling_series_reach = 0x1p-3F;
static const real stirling_series[] = {
    0x1.555556p-4F, -0x1.6c1418p-9F, 0x1.98f69cp-11F,
};

// 1 / gamma(1 + x), for |x| up to 0.5
enum { RECIPROCAL_GAMMA_WIDE_TERMS = 6 };
static const struct wide reciprocal_gamma_near_1[] = {
    {0x1p+0F, -0x1.a1d4eep-49F}, {0x1.2788dp-1F, -0x1.d618bcp-28F},
    {-0x1.4fcf4p-1F, -0x1.3672c6p-28F}, {-0x1.5815ep-5F, -0x1.009634p-31F},
    {0x1.551232p-3F, 0x1.9485aep-30F}, {-0x1.59afd4p-5F, -0x1.468e92p-33F},
    {-0x1.3b4b2ap-7F, 0x1.f6326ap-34F}, {0x1.d951fp-8F, 0x1.cd0384p-36F},
    {-0x1.31615ep-10F, -0x1.9bcf3cp-35F}, {-0x1.dfb572p-13F, 0x1.404f22p-39F},
    {0x1.0a9d0ap-13F, -0x1.ae3e94p-40F},
};

// The zeros of log |gamma| from -2 down, each less its nearest integer
static const struct wide lgamma_zeros[] = {
    {-0x1.d3fe4cp-2F, 0x1.ff0794p-27F}, {0x1.025f7ap-2F, 0x1.e427p-27F},
    {-0x1.260dbcp-3F, -0x1.3cb35ep-28F}, {0x1.6e3aaep-5F, 0x1.e80d7ap-34F},
    {-0x1.4273c2p-5F, -0x1.99580cp-30F}, {0x1.1510b2p-7F, 0x1.15032cp-34F},
    {-0x1.0d4afep-7F, -0x1.6db21ap-35F}, {0x1.6d0a6ep-10F, 0x1.7e5412p-39F},
    {-0x1.6b258ap-10F, 0x1.06e624p-35F}, {0x1.a044a4p-13F, -0x1.bbff3ep-40F},
    {-0x1.9fef7p-13F, 0x1.e1482ep-42F}, {0x1.a01faap-16F, -0x1.cf0f2ap-42F},
    {-0x1.a0145ap-16F, 0x1.b04f9ap-47F}, {0x1.71dedp-19F, 0x1.7f0038p-44F},
    {-0x1.71dda4p-19F, 0x1.3c9494p-47F}, {0x1.27e508p-22F, 0x1.197ceap-51F},
    {-0x1.27e4eep-22F, -0x1.cc93dap-47F}, {0x1.ae6458p-26F, 0x1.c9924ap-53F},
};
// clang-format on

#endif
