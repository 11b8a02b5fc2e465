#include "encode.h"

// A number is written seven bits to a byte, with the top bit set on all but the last.
enum { DIGIT_BITS = 7, DIGIT_MASK = 0x7f, MORE = 0x80, SIGN = 0x40, SIZE_BYTES = 5 };

OUTLINED void code_byte(Code *code, uint32_t byte) {
    if (code->length < code->capacity) code->bytes[code->length] = (uint8_t)byte;
    code->length++;
}

OUTLINED void code_unsigned(Code *code, uint32_t number) {
    for (; number > DIGIT_MASK; number >>= DIGIT_BITS) code_byte(code, number | MORE);
    code_byte(code, number);
}

OUTLINED void code_bytes(Code *code, uint64_t bytes, uint32_t count) {
    for (; count; count--, bytes >>= 8) code_byte(code, (uint8_t)bytes);
}

OUTLINED void code_op(Code *code, Opcode opcode) {
    if (opcode < WASM_VECTOR) {
        code_byte(code, opcode);
    } else {
        code_byte(code, WASM_VECTOR >> 8);
        code_unsigned(code, opcode - WASM_VECTOR);
    }
}

OUTLINED void code_with(Code *code, Opcode opcode, uint32_t number) {
    code_op(code, opcode);
    code_unsigned(code, number);
}

OUTLINED void code_integer(Code *code, Opcode opcode, int64_t number) {
    code_op(code, opcode);
    for (; number < -SIGN || number >= SIGN; number >>= DIGIT_BITS) code_byte(code, (uint32_t)number | MORE);
    code_byte(code, (uint32_t)number & DIGIT_MASK);
}

OUTLINED void code_i32_by(Code *code, Opcode opcode, uint32_t number) {
    code_integer(code, WASM_I32_CONST, (int32_t)number);
    code_op(code, opcode);
}

OUTLINED void code_access(Code *code, Opcode opcode, uint32_t offset) {
    // The alignment is only a hint, which engines have no use for.
    code_with(code, opcode, 0);
    code_unsigned(code, offset);
}

OUTLINED void code_vector(Code *code, uint64_t low, uint64_t high) {
    code_op(code, WASM_CONST);
    code_bytes(code, low, sizeof low);
    code_bytes(code, high, sizeof high);
}

OUTLINED void code_shuffle(Code *code, uint32_t lanes) {
    code_op(code, WASM_SHUFFLE);
    for (uint32_t byte = 0; byte < 16; byte++) code_byte(code, (lanes >> (12 - byte / 4 * 4) & 7) * 4 + byte % 4);
}

uint32_t code_begin_sized(Code *code) {
    code->length += SIZE_BYTES;
    return code->length;
}

OUTLINED void code_end_sized(Code *code, uint32_t start) {
    uint32_t size = code->length - start;
    Code room = {code->bytes, code->capacity, start - SIZE_BYTES};
    for (uint32_t i = 1; i <= SIZE_BYTES; i++, size >>= DIGIT_BITS) {
        code_byte(&room, (size & DIGIT_MASK) | (i < SIZE_BYTES ? MORE : 0));
    }
}
