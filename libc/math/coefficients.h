// Printed by test/math/host/coefficients.c. Change that, then run `ninja math-tables`.
#ifndef LIBC_MATH_COEFFICIENTS_H
#define LIBC_MATH_COEFFICIENTS_H

#include <stdint.h>

#include "libc/math/wide.h"

// clang-format off
static const Wide ln_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const Wide log2_e = {0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56};
static const Wide ln_10 = {0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};
static const Wide log10_e = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
static const Wide stirling_constant = {0x1.acfe390c97d69p-2, 0x1.3494bc9001442p-56};
static const Wide half_pi = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
static const double half_pi_third_part = -0x1.f1976b7ed8fbcp-110;

// 2 / pi in base 2^64, from its whole part on
static const uint64_t two_over_pi_bits[] = {
    0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
    0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
    0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
    0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
};

// (e^x - 1) / x, to 58 bits on [-0.3466, 0.3467]
static const Polynomial expm1_ratio = {12, 3, {
    {0x1p+0, -0x1.173875248b0d9p-62},
    {0x1p-1, -0x1.255c4a32bf52p-65},
    {0x1.555555555555ap-3, 0x1.c165d6333f1ep-57},
    {0x1.5555555555557p-5, 0},
    {0x1.111111110f216p-7, 0},
    {0x1.6c16c16c157cp-10, 0},
    {0x1.a01a01b149614p-13, 0},
    {0x1.a01a01aacd68cp-16, 0},
    {0x1.71ddf564cf46fp-19, 0},
    {0x1.27e4d20a0c204p-22, 0},
    {0x1.af633a3b3f229p-26, 0},
    {0x1.1f82961844a05p-29, 0},
}};

// atanh(s) / s with x = s^2, to 69 bits on [0, 0.02944]
static const Polynomial atanh_ratio = {10, 3, {
    {0x1p+0, -0x1.ec21792368fc4p-75},
    {0x1.5555555555555p-2, 0x1.5bb5930e5ab57p-56},
    {0x1.999999999998cp-3, -0x1.65c27441c429dp-57},
    {0x1.2492492493c3bp-3, 0},
    {0x1.c71c71c490c5cp-4, 0},
    {0x1.745d1887a4316p-4, 0},
    {0x1.3b1350a14a44bp-4, 0},
    {0x1.1122f718997c6p-4, 0},
    {0x1.dde5234dc4d5cp-5, 0},
    {0x1.ed4ada8391e51p-5, 0},
}};

// sin(r) / r with x = r^2, to 57 bits on [0, 0.617]
static const Polynomial sine_ratio = {7, 2, {
    {0x1p+0, -0x1.d13ae9160b8ecp-59},
    {-0x1.5555555555543p-3, -0x1.2b6c7ea499b77p-57},
    {0x1.111111110f3d3p-7, 0},
    {-0x1.a01a019ba83ccp-13, 0},
    {0x1.71de352fb5256p-19, 0},
    {-0x1.ae5e372639e03p-26, 0},
    {0x1.5d87306be4b35p-33, 0},
}};

// cos(r) with x = r^2, to 57 bits on [0, 0.617]
static const Polynomial cosine_of_root = {8, 2, {
    {0x1p+0, -0x1.1f02be17430e4p-65},
    {-0x1p-1, 0x1.d12dbd866d5edp-58},
    {0x1.5555555555536p-5, 0},
    {-0x1.6c16c16c139f5p-10, 0},
    {0x1.a01a019b1ce83p-16, 0},
    {-0x1.27e4f72723c23p-22, 0},
    {0x1.1ee96c7e7de53p-29, 0},
    {-0x1.8f75e5b2321cp-37, 0},
}};

// atan(t) / t with x = t^2, to 57 bits on [0, 0.1716]
static const Polynomial atan_ratio = {12, 2, {
    {0x1p+0, -0x1.7583961b8bd26p-60},
    {-0x1.555555555552fp-2, -0x1.a046f7c1295abp-59},
    {0x1.999999999464bp-3, 0},
    {-0x1.2492492258f8p-3, 0},
    {0x1.c71c70cb2e539p-4, 0},
    {-0x1.745cf6458cd1ep-4, 0},
    {0x1.3b10f0618d2bap-4, 0},
    {-0x1.10ea166e4946dp-4, 0},
    {0x1.def98ad7a0823p-5, 0},
    {-0x1.9c78017ec5211p-5, 0},
    {0x1.36fe6ceac2341p-5, 0},
    {-0x1.23af4c132d343p-6, 0},
}};

// erf(s) / s with x = s^2, to 59 bits on [0, 1]
static const Polynomial erf_ratio = {13, 4, {
    {0x1.20dd750429b6dp+0, 0x1.187bfcbbd6b7p-56},
    {-0x1.812746b0379e6p-2, 0x1.20a86a0366547p-59},
    {0x1.ce2f21a042b3p-4, -0x1.4bee5a1f84395p-58},
    {-0x1.b82ce31284ep-6, -0x1.1475bbe4c614fp-60},
    {0x1.565bcd0dbaa38p-8, 0},
    {-0x1.c02db3dac435fp-11, 0},
    {0x1.f9a321d5b8e1ep-14, 0},
    {-0x1.f4d1e3183f7aep-17, 0},
    {0x1.b9df224ca4b97p-20, 0},
    {-0x1.5f1ecb6f0764cp-23, 0},
    {0x1.f7b4bf3b13964p-27, 0},
    {-0x1.389d4f2641625p-30, 0},
    {0x1.05ffd737fb32ep-34, 0},
}};

// (1 + 2s) e^(s^2) erfc(s) with x = (s - 4) / (s + 4), to 57 bits on [-0.6, 0.7461]
static const Polynomial erfc_envelope = {21, 6, {
    {0x1.3ba5916e9fd7fp+0, -0x1.b339b34c8a59bp-55},
    {-0x1.1df1ad154a28fp-3, -0x1.5ab67bafa3193p-58},
    {0x1.f7f5df66fd8d7p-7, -0x1.8d94c57832c9ap-61},
    {0x1.16ecefcfa549fp-4, -0x1.9136776f683a2p-58},
    {-0x1.9ddb23c3e9cf4p-4, 0x1.2fa82ac4f8be3p-58},
    {0x1.7fee004e0f9a4p-4, 0x1.abf45c1ee0947p-58},
    {-0x1.0fb06dfe2f4b2p-4, 0},
    {0x1.3079edf6e3ad8p-5, 0},
    {-0x1.0962388c3257p-6, 0},
    {0x1.49c6726d54799p-8, 0},
    {-0x1.8d4a90e39d243p-11, 0},
    {-0x1.a1df1d5e83f24p-13, 0},
    {0x1.3bdf5ecef66c2p-13, 0},
    {-0x1.9957a20cb3713p-16, 0},
    {-0x1.784fc97d7d32cp-17, 0},
    {0x1.7eeacbefd0bbdp-18, 0},
    {0x1.2a90eaaaa0d3cp-22, 0},
    {-0x1.b46e707640fddp-21, 0},
    {0x1.92010df017e44p-24, 0},
    {0x1.8104e9f11437bp-24, 0},
    {-0x1.c4d2c38166605p-26, 0},
}};

// 1 / gamma(1 + x), to 66 bits on [-0.5, 0.5]
static const Polynomial reciprocal_gamma_near_1 = {18, 8, {
    {0x1p+0, 0x1.b88c4b4dd77b8p-69},
    {0x1.2788cfc6fb619p-1, -0x1.6cb46f8f32817p-58},
    {-0x1.4fcf4026afa2ep-1, 0x1.67641bd9dd6f5p-56},
    {-0x1.5815e8fa27048p-5, 0x1.89e2571457ee9p-60},
    {0x1.5512320b43fc6p-3, -0x1.7b4059bafa6c1p-57},
    {-0x1.59af103c3409p-5, -0x1.05fa305612c99p-61},
    {-0x1.3b4af284850c8p-7, 0x1.2a5a0fa7f2a8bp-63},
    {0x1.d919c527f5d97p-8, 0x1.0a1d5f013e434p-62},
    {-0x1.317112cd7a27ep-10, 0},
    {-0x1.c364fe6e95eafp-13, 0},
    {0x1.0c8a78883068ap-13, 0},
    {-0x1.51ce8b226bb1bp-16, 0},
    {-0x1.4fac55cca0e6p-20, 0},
    {0x1.30251d452a251p-20, 0},
    {-0x1.b9b5b65df228fp-23, 0},
    {0x1.a3ff2ef43665cp-28, 0},
    {0x1.5f9d2c01100f6p-28, 0},
    {-0x1.42325eabf5d31p-30, 0},
}};

// The error of Stirling's formula at s, times s, with x = 1 / s^2, to 54 bits on [0, 0.0025]
static const Polynomial stirling_series = {5, 1, {
    {0x1.5555555555555p-4, 0x1.3ae669537ee76p-58},
    {-0x1.6c16c16c12b8bp-9, 0},
    {0x1.a01a00d638f63p-11, 0},
    {-0x1.38100c4bcab93p-11, 0},
    {0x1.b31edc22702f8p-11, 0},
}};

// The zeros of log |gamma| from -2 down to -17, each less its nearest integer
static const Wide lgamma_zeros[] = {
    {-0x1.d3fe4b007c361p-2, 0x1.541360cea0e6p-56},
    {0x1.025f7af2137fap-2, -0x1.7995a4b4641ebp-56},
    {-0x1.260dbc9e59af8p-3, 0x1.1d065994b0991p-58},
    {0x1.6e3aae0f406bdp-5, 0x1.e5753daddb926p-61},
    {-0x1.4273c2ccac062p-5, 0x1.e307a790f3f77p-59},
    {0x1.1510b222a0657p-7, 0x1.e5eab7f12cef6p-61},
    {-0x1.0d4afe16db219p-7, -0x1.498adcb2a729cp-61},
    {0x1.6d0a6e0bf2a09p-10, -0x1.4ed62cbd31eep-64},
    {-0x1.6b25897c8ced8p-10, -0x1.f0b65b458e173p-66},
    {0x1.a044a3c880185p-13, 0x1.d949a3dc02de1p-68},
    {-0x1.9fef6ff0f5be9p-13, 0x1.be919233c3eaap-67},
    {0x1.a01fa98c3c356p-16, 0x1.7d4add4f3562dp-72},
    {-0x1.a01459fc9f60dp-16, 0x1.30c4f8c4dea26p-70},
    {0x1.71ded0bf801bdp-19, -0x1.3a55d249679f9p-74},
    {-0x1.71dda3ec36b6cp-19, -0x1.0ffb70d477adfp-74},
    {0x1.27e50808cbe75p-22, 0x1.1885afab83963p-76},
    {-0x1.27e4eee649ed1p-22, -0x1.d95e15441e031p-76},
    {0x1.ae64583932495p-26, -0x1.a55b7a31a0b4ap-81},
    {-0x1.ae6454c576597p-26, 0x1.90015bf1b415cp-80},
    {0x1.1eed8f18f0438p-29, -0x1.acc3d3c978bd8p-84},
    {-0x1.1eed8ee62acf8p-29, -0x1.e04a1e70f241cp-85},
    {0x1.6124613d00d0bp-33, 0x1.001c54155b96cp-87},
    {-0x1.612461380cd08p-33, 0x1.17237e0e47fbdp-87},
    {0x1.93974a8c3cf6cp-37, -0x1.f04e88bb6e247p-91},
    {-0x1.93974a8bd29cfp-37, 0x1.09d47384560edp-91},
    {0x1.ae7f3e733f622p-41, -0x1.81b8fc4e9b9acp-95},
    {-0x1.ae7f3e7337a1dp-41, 0x1.ef83d0b08e728p-95},
    {0x1.ae7f3e733bc16p-45, -0x1.2e72e4d113627p-100},
    {-0x1.ae7f3e733b428p-45, -0x1.25fc9dc8f8bbep-99},
    {0x1.952c77030ad84p-49, -0x1.c46a08a2e008bp-104},
};
// clang-format on

#endif
