#include "vector.h"

typedef float F32 __attribute__((vector_size(16)));
typedef double F64 __attribute__((vector_size(16)));
typedef double FourF64 __attribute__((vector_size(32)));

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#define UNARY(name, type, a) wasm_##type##_##name(a)
#define BINARY(name, type, a, b) wasm_##type##_##name(a, b)
#else
static double scalar_abs(double a, double unused) {
    (void)unused;
    return __builtin_fabs(a);
}

// Rounding a double's root to a float gives the float's correctly rounded root.
static double scalar_sqrt(double a, double unused) {
    (void)unused;
    return __builtin_sqrt(a);
}

static double scalar_floor(double a, double unused) {
    (void)unused;
    return __builtin_floor(a);
}

// As Math.min: NaN wins, and -0 is below 0.
static double scalar_min(double a, double b) {
    if (a == b) return __builtin_signbit(a) ? a : b;
    return a < b || __builtin_isnan(a) ? a : b;
}

static double scalar_max(double a, double b) {
    return -scalar_min(-a, -b);
}

static Bits f32x4_map(double (*scalar)(double, double), Bits a, Bits b) {
    F32 result = {0};
    for (int i = 0; i < 4; i++) result[i] = (float)scalar(((F32)a)[i], ((F32)b)[i]);
    return (Bits)result;
}

static Bits f64x2_map(double (*scalar)(double, double), Bits a, Bits b) {
    return (Bits)(F64){scalar(((F64)a)[0], ((F64)b)[0]), scalar(((F64)a)[1], ((F64)b)[1])};
}

#define UNARY(name, type, a) type##_map(scalar_##name, a, a)
#define BINARY(name, type, a, b) type##_map(scalar_##name, a, b)
#endif

// Two vectors a turn, which is the size of a constant.
#define EACH(expression) \
    for (; out < end; out += 2, a += a_step, b += b_step, c += c_step) { \
        size_t i = 0; \
        Bits first = (Bits)(expression); \
        i = 1; \
        Bits second = (Bits)(expression); \
        out[0] = first; \
        out[1] = second; \
    } \
    return

#define ARITHMETIC(wide, Type, type) \
    case OP_ADD + (wide): EACH((Type)a[i] + (Type)b[i]); \
    case OP_SUB + (wide): EACH((Type)a[i] - (Type)b[i]); \
    case OP_MUL + (wide): EACH((Type)a[i] * (Type)b[i]); \
    case OP_DIV + (wide): EACH((Type)a[i] / (Type)b[i]); \
    case OP_MIN + (wide): EACH(BINARY(min, type, a[i], b[i])); \
    case OP_MAX + (wide): EACH(BINARY(max, type, a[i], b[i])); \
    case OP_NEGATE + (wide): EACH(-(Type)a[i]); \
    case OP_ABS + (wide): EACH(UNARY(abs, type, a[i])); \
    case OP_SQRT + (wide): EACH(UNARY(sqrt, type, a[i])); \
    case OP_FLOOR + (wide): EACH(UNARY(floor, type, a[i])); \
    case OP_ADD_PRODUCT + (wide): EACH((Type)a[i] + (Type)b[i] * (Type)c[i]); \
    case OP_LESS + (wide): EACH((Type)a[i] < (Type)b[i]); \
    case OP_LESS_EQUAL + (wide): EACH((Type)a[i] <= (Type)b[i]); \
    case OP_EQUAL + (wide): EACH((Type)a[i] == (Type)b[i])

static void vector_narrow(Bits *out, const Bits *end, Input in, bool masks) {
    for (const Bits *a = in.at; out < end; out++, a += 2 * in.step) {
        FourF64 values = __builtin_shufflevector((F64)a[0], (F64)a[1], 0, 1, 2, 3);
        *out = masks ? __builtin_shufflevector(a[0], a[1], 0, 2, 4, 6) : (Bits) __builtin_convertvector(values, F32);
    }
}

static void vector_widen(Bits *out, const Bits *end, Input in, bool masks) {
    for (const Bits *a = in.at; out < end; out += 2, a += in.step) {
        F32 values = (F32)*a;
        out[0] = masks ? __builtin_shufflevector(*a, *a, 0, 0, 1, 1) : (Bits)(F64){values[0], values[1]};
        out[1] = masks ? __builtin_shufflevector(*a, *a, 2, 2, 3, 3) : (Bits)(F64){values[2], values[3]};
    }
}

// a + b * c for arrays a and b and a constant c, as in position += velocity * dt, a mask word at a time.
#define ADD_SCALED(Type) \
    for (; out < end; out += 8, a += 8, b += 8) \
    _Pragma("unroll") for (size_t i = 0; i < 8; i++) out[i] = (Bits)((Type)a[i] + (Type)b[i] * (Type)c)

static void vector_add_scaled(bool wide, Bits *out, uint32_t bytes, const Input inputs[3]) {
    const Bits *a = inputs[0].at;
    const Bits *b = inputs[1].at;
    const Bits *end = out + bytes / sizeof(Bits);
    Bits c = *inputs[2].at;
    if (wide) ADD_SCALED(F64);
    else ADD_SCALED(F32);
}

OUTLINED void vector_run(uint32_t op, Bits *out, uint32_t bytes, const Input inputs[3]) {
    if (op / 2 == OP_ADD_PRODUCT / 2 && inputs[0].step && inputs[1].step && !inputs[2].step) {
        vector_add_scaled(op & OP_WIDE, out, bytes, inputs);
        return;
    }
    const Bits *end = out + bytes / sizeof(Bits);
    const Bits *a = inputs[0].at;
    const Bits *b = inputs[1].at;
    const Bits *c = inputs[2].at;
    size_t a_step = 2 * inputs[0].step;
    size_t b_step = 2 * inputs[1].step;
    size_t c_step = 2 * inputs[2].step;
    switch (op) {
        ARITHMETIC(0, F32, f32x4);
        ARITHMETIC(OP_WIDE, F64, f64x2);
    default: break;
    }
    switch (op & ~(uint32_t)OP_WIDE) {
    case OP_COPY: EACH(a[i]);
    case OP_AND: EACH(a[i] & b[i]);
    case OP_OR: EACH(a[i] | b[i]);
    case OP_NOT: EACH(~a[i]);
    case OP_SELECT: EACH((a[i] & b[i]) | (~a[i] & c[i]));
    default:
        if (op & OP_WIDE) vector_widen(out, end, inputs[0], op >= OP_CONVERT_MASK);
        else vector_narrow(out, end, inputs[0], op >= OP_CONVERT_MASK);
    }
}

uint32_t vector_pack(Input masks) {
    const Bits *at = masks.at;
    size_t step = masks.step;
    uint32_t bits = 0;
#ifdef __wasm_simd128__
    for (uint32_t shift = 0; shift < 32; shift += 16, at += 4 * step) {
        v128_t low = wasm_i16x8_narrow_i32x4(at[0], at[step]);
        v128_t high = wasm_i16x8_narrow_i32x4(at[2 * step], at[3 * step]);
        bits |= (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(low, high)) << shift;
    }
#else
    for (uint32_t row = 0; row < 32; row++) bits |= (uint32_t)(at[row / 4 * step][row % 4] & 1) << row;
#endif
    return bits;
}

void vector_blend(Bits *out, const Bits *values, uint32_t rows, bool wide) {
    Bits row_bits = wide ? (Bits){1, 1, 2, 2} : (Bits){1, 2, 4, 8};
    for (; rows; rows >>= wide ? 2 : 4, out++, values++) {
        Bits chosen = (row_bits & (int32_t)(rows & 15)) == row_bits;
        *out = (chosen & *values) | (~chosen & *out);
    }
}
