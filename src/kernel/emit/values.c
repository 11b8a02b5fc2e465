#include "values.h"

static Opcode float_opcode(Op op, bool wide) {
    uint32_t widening = wide ? WASM_F64X2_ABS - WASM_F32X4_ABS : 0;
    switch (op) {
    case OP_ADD: return WASM_F32X4_ADD + widening;
    case OP_SUB: return WASM_F32X4_SUB + widening;
    case OP_MUL: return WASM_F32X4_MUL + widening;
    case OP_DIV: return WASM_F32X4_DIV + widening;
    case OP_MIN: return WASM_F32X4_MIN + widening;
    case OP_MAX: return WASM_F32X4_MAX + widening;
    case OP_AT_MOST: return WASM_F32X4_PMIN + widening;
    case OP_AT_LEAST: return WASM_F32X4_PMAX + widening;
    case OP_NEGATE: return WASM_F32X4_NEG + widening;
    case OP_ABS: return WASM_F32X4_ABS + widening;
    case OP_SQRT: return WASM_F32X4_SQRT + widening;
    case OP_FLOOR: return wide ? WASM_F64X2_FLOOR : WASM_F32X4_FLOOR;
    case OP_CEIL: return wide ? WASM_F64X2_CEIL : WASM_F32X4_CEIL;
    case OP_TRUNCATE: return wide ? WASM_F64X2_TRUNC : WASM_F32X4_TRUNC;
    case OP_ROUND: return wide ? WASM_F64X2_NEAREST : WASM_F32X4_NEAREST;
    case OP_EQUAL: return wide ? WASM_F64X2_EQ : WASM_F32X4_EQ;
    case OP_LESS: return wide ? WASM_F64X2_LT : WASM_F32X4_LT;
    case OP_LESS_EQUAL: return wide ? WASM_F64X2_LE : WASM_F32X4_LE;
    default: ASSERT(false); return WASM_END;
    }
}

COLD Opcode opcode_for(Op op, Kind kind) {
    if (kind != KIND_I32) return float_opcode(op, kind == KIND_F64);
    switch (op) {
    case OP_ADD: return WASM_I32X4_ADD;
    case OP_SUB: return WASM_I32X4_SUB;
    case OP_MUL: return WASM_I32X4_MUL;
    case OP_EQUAL: return WASM_I32X4_EQ;
    case OP_AND: return WASM_AND;
    case OP_OR: return WASM_OR;
    case OP_XOR: return WASM_XOR;
    case OP_NOT: return WASM_NOT;
    case OP_SHIFT_LEFT: return WASM_I32X4_SHL;
    case OP_SHIFT_RIGHT: return WASM_I32X4_SHR_U;
    case OP_SHIFT_SIGNED: return WASM_I32X4_SHR_S;
    default: ASSERT(false); return WASM_END;
    }
}

COLD static void emit_constant(Code *code, const Instruction *instruction) {
    union {
        double f64;
        float f32[2];
        uint32_t bits[2];
        uint64_t pair;
    } value = {instruction->number};
    if (instruction->kind == KIND_F32) value.f32[0] = value.f32[1] = (float)instruction->number;
    if (instruction->kind == KIND_I32) value.bits[0] = value.bits[1] = (uint32_t)instruction->number;
    code_vector(code, value.pair, value.pair);
}

COLD static void emit_operation(Code *code, const Instruction *instruction, uint32_t half) {
    emit_get(code, local_of(instruction->a, half));
    switch (instruction->op) {
    case OP_NEGATE:
    case OP_ABS:
    case OP_SQRT:
    case OP_FLOOR:
    case OP_CEIL:
    case OP_TRUNCATE:
    case OP_ROUND:
    case OP_NOT: break;
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
    case OP_SHIFT_SIGNED: code_integer(code, WASM_I32_CONST, (int32_t)instruction->index); break;
    default: emit_get(code, local_of(instruction->b, half));
    }
    code_op(code, opcode_for(instruction->op, instruction->kind));
}

// Pushes a vector that starts with the two lanes of a narrow register that make one half of an f64.
COLD static void emit_pair(Code *code, uint32_t register_number, uint32_t half) {
    emit_get(code, local_of(register_number, 0));
    if (!half) return;
    emit_get(code, local_of(register_number, 0));
    code_shuffle(code, 0x2323);
}

// Pushes one half of the instruction's result, or of what emit_value then makes one vector of.
COLD static void emit_half(Code *code, const Instruction *instruction, uint32_t half) {
    bool wide = instruction->kind == KIND_F64;
    switch (instruction->op) {
    case OP_SELECT:
        emit_get(code, local_of(instruction->a, half));
        emit_get(code, local_of(instruction->b, half));
        emit_choice(code, local_of(instruction->c, 0), instruction->kind, half);
        break;
    case OP_NARROW:
        emit_get(code, local_of(instruction->a, half));
        code_op(code, WASM_F32X4_DEMOTE);
        break;
    case OP_WIDEN:
    case OP_FROM_UNSIGNED:
        emit_pair(code, instruction->a, half);
        code_op(code, instruction->op == OP_WIDEN ? WASM_F64X2_PROMOTE : WASM_F64X2_CONVERT_U);
        break;
    case OP_FROM_SIGNED:
        emit_pair(code, instruction->a, half);
        code_op(code, wide ? WASM_F64X2_CONVERT_S : WASM_F32X4_CONVERT_S);
        break;
    case OP_MOVE:
    case OP_HIGH_BITS:
    case OP_LOW_BITS: emit_get(code, local_of(instruction->a, half)); break;
    case OP_FROM_BITS:
        if (wide) emit_get(code, local_of(instruction->b, 0));
        emit_get(code, local_of(instruction->a, 0));
        if (wide) code_shuffle(code, half ? 0x2637 : 0x0415);
        break;
    default: emit_operation(code, instruction, half);
    }
}

// For an instruction that makes one vector out of the halves of an f64: the lanes that it takes. Otherwise 0.
static uint32_t narrowing_lanes(Op op) {
    if (op == OP_NARROW) return 0x0145;
    if (op == OP_HIGH_BITS) return 0x1357;
    return op == OP_LOW_BITS || op == OP_EQUAL || op == OP_LESS || op == OP_LESS_EQUAL ? 0x0246 : 0;
}

COLD void emit_value(Emitter *emitter, const Instruction *instruction) {
    Code *code = &emitter->code;
    bool wide = instruction->kind == KIND_F64 || instruction->op == OP_WIDEN;
    if (instruction->op == OP_CONSTANT || instruction->op == OP_INPUT) {
        if (instruction->op == OP_CONSTANT) emit_constant(code, instruction);
        else emit_from_run(code, WASM_LOAD64_SPLAT, emitter->program->inputs_at + instruction->index * sizeof(double));
        if (wide) code_with(code, WASM_TEE, local_of(instruction->out, 1));
    } else {
        // Both halves are made before either is stored, since the result may take an operand's register.
        emit_half(code, instruction, 0);
        if (wide) emit_half(code, instruction, 1);
        if (wide && narrowing_lanes(instruction->op)) code_shuffle(code, narrowing_lanes(instruction->op));
        else if (wide) code_with(code, WASM_SET, local_of(instruction->out, 1));
    }
    code_with(code, WASM_SET, local_of(instruction->out, 0));
}
