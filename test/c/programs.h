// Well-typed recorded programs, which a fuzzer's input chooses.
//
// Component slot 1 + k is the component of the same number. It has one field, of kind k, whose column has that number
// too.
#pragma once

#include "draw.h"
#include "kernel/compiler/recorded.h"

enum {
    COMPONENT_SLOTS = 2 + KIND_REF,
    REF_COLUMN = COMPONENT_SLOTS - 1,
    INPUTS = 3,
    MOST_GRIDS = 2,
    MOST_INSTRUCTIONS = 1200,
    MOST_CARRIED = 4,
};

static struct {
    RecordedProgram header;
    // The columns follow the last instruction.
    Instruction instructions[MOST_INSTRUCTIONS + COMPONENT_SLOTS];
} recorded;

// By instruction: whether it depends on a loop that is open or has ended, and whether later ones may read it.
static bool is_of_loop[MOST_INSTRUCTIONS];
static bool is_usable[MOST_INSTRUCTIONS];

static inline Kind column_kind(uint32_t column) {
    return column ? column - 1 : KIND_U32;
}

static inline ValueType column_type(uint32_t column) {
    return kind_value_type(column_kind(column));
}

static inline ValueId record(Instruction instruction) {
    ValueId id = recorded.header.instruction_count++;
    ASSERT(id < MOST_INSTRUCTIONS);
    recorded.instructions[id] = instruction;
    is_usable[id] = true;
    is_of_loop[id] = instruction.op == OP_NEAR || instruction.op == OP_CARRIED;
    for (uint32_t i = 0; i < MOST_OPERANDS && instruction.op != OP_AFTER; i++) {
        is_of_loop[id] |= is_of_loop[instruction.operands[i]];
    }
    return id;
}

// A usable value of the type, most often a recent one. There is always a constant to fall back on.
static inline ValueId draw_value_from(ValueId end, ValueType type) {
    ValueId found = 0;
    uint32_t skipped = draw(2) ? draw(4) : draw(256);
    for (ValueId id = end - 1; id; id--) {
        if (!is_usable[id] || recorded.instructions[id].type != type) continue;
        found = id;
        if (!skipped--) break;
    }
    return found;
}

static inline ValueId draw_value(ValueType type) {
    return draw_value_from(recorded.header.instruction_count, type);
}

static inline ValueType draw_float_type(void) {
    return draw(2) ? VALUE_F32 : VALUE_F64;
}

static inline ValueType draw_number_type(void) {
    return VALUE_F64 + draw(3);
}

// An instruction with `count` operands of one type.
static inline Instruction draw_operation(Op op, ValueType result, ValueType operands, uint32_t count) {
    Instruction instruction = {.op = op, .type = result};
    for (uint32_t i = 0; i < count; i++) instruction.operands[i] = draw_value(operands);
    return instruction;
}

static inline void draw_bits_operation(void) {
    static const Op BINARY[] = {OP_ADD, OP_SUB, OP_MUL, OP_EQUAL, OP_AND, OP_OR, OP_XOR};
    if (draw(3)) {
        record(draw_operation(BINARY[draw(sizeof BINARY / sizeof *BINARY)], VALUE_BITS, VALUE_BITS, 2));
        return;
    }
    Instruction unary = draw_operation(OP_NOT + draw(OP_SHIFT_SIGNED - OP_NOT + 1), VALUE_BITS, VALUE_BITS, 1);
    unary.immediate.shift = draw(32);
    record(unary);
}

static inline void draw_conversion(ValueType type) {
    switch (draw(6)) {
    case 0: record(draw_operation(OP_NARROW, VALUE_F32, VALUE_F64, 1)); break;
    case 1: record(draw_operation(OP_WIDEN, VALUE_F64, VALUE_F32, 1)); break;
    case 2: record(draw_operation(OP_FROM_SIGNED, type, VALUE_BITS, 1)); break;
    case 3: record(draw_operation(OP_FROM_UNSIGNED, VALUE_F64, VALUE_BITS, 1)); break;
    case 4: record(draw_operation(draw(2) ? OP_HIGH_BITS : OP_LOW_BITS, VALUE_BITS, type, 1)); break;
    default: record(draw_operation(OP_FROM_BITS, type, VALUE_BITS, 2));
    }
}

static inline ValueId record_load(uint32_t column) {
    return record((Instruction){OP_LOAD, column_type(column), .immediate.column = column});
}

// As the recorder does, it keeps the cell only where the location exists.
static inline void draw_fetch(void) {
    uint32_t column = draw(COMPONENT_SLOTS);
    ValueType type = column_type(column);
    Instruction locate = {OP_LOCATE_PARENT, VALUE_LOCATION, .immediate.component_slot = column};
    if (draw(3)) {
        bool is_by_ref = recorded.header.own_component_count > REF_COLUMN && draw(2);
        locate.op = OP_LOCATE;
        locate.operands[0] = is_by_ref ? record_load(REF_COLUMN) : draw_value(VALUE_BITS);
    }
    ValueId missing = draw_value(type);
    ValueId location = record(locate);
    ValueId found = record((Instruction){.op = OP_FOUND, .type = VALUE_BITS, .operands = {location}});
    ValueId cell = record((Instruction){OP_FETCH, type, {location}, .immediate.column = column});
    is_usable[cell] = false;
    record((Instruction){.op = OP_SELECT, .type = type, .operands = {cell, missing, found}});
}

static inline ValueId draw_search(Op op) {
    Instruction search = draw_operation(op, VALUE_BITS, VALUE_F32, MOST_OPERANDS);
    ASSERT(recorded.header.grid_count);
    search.immediate.grid = draw(recorded.header.grid_count);
    return record(search);
}

static inline void draw_instruction(void) {
    ASSERT(recorded.header.own_component_count);
    ValueType type = draw_float_type();
    switch (draw(recorded.header.grid_count ? 9 : 8)) {
    case 0: record(draw_operation(OP_ADD + draw(OP_AT_LEAST - OP_ADD + 1), type, type, 2)); break;
    case 1: record(draw_operation(OP_NEGATE + draw(OP_ROUND - OP_NEGATE + 1), type, type, 1)); break;
    case 2: record(draw_operation(OP_EQUAL + draw(3), VALUE_BITS, type, 2)); break;
    case 3: draw_bits_operation(); break;
    case 4: {
        type = draw_number_type();
        Instruction select = draw_operation(OP_SELECT, type, type, 2);
        select.operands[2] = draw_value(VALUE_BITS);
        record(select);
        break;
    }
    case 5: draw_conversion(type); break;
    case 6: draw_fetch(); break;
    case 7: record_load(draw(recorded.header.own_component_count)); break;
    default: draw_search(OP_NEAREST);
    }
}

static inline void draw_loop(void) {
    ValueId near = draw_search(OP_NEAR);
    uint32_t carried_count = draw(MOST_CARRIED + 1);
    ValueId carried[MOST_CARRIED];
    for (uint32_t i = 0; i < carried_count; i++) {
        ValueType type = draw_number_type();
        carried[i] = record((Instruction){.op = OP_CARRIED, .type = type, .operands = {draw_value_from(near, type)}});
    }
    for (uint32_t count = draw(10); count; count--) {
        uint32_t column = draw(COMPONENT_SLOTS);
        if (draw(2)) record((Instruction){OP_NEIGHBOUR, column_type(column), {near}, .immediate.column = column});
        else draw_instruction();
    }

    // Some carried values never change.
    ValueId next[MOST_CARRIED] = {0};
    for (uint32_t i = 0; i < carried_count; i++) {
        ValueType type = recorded.instructions[carried[i]].type;
        if (!draw(4)) continue;
        next[i] =
            record((Instruction){.op = OP_SELECT, .type = type, .operands = {draw_value(type), carried[i], near}});
    }
    for (uint32_t i = 0; i < carried_count; i++) {
        if (next[i]) record((Instruction){.op = OP_CARRY, .operands = {carried[i], next[i]}});
    }
    ValueId end = record((Instruction){.op = OP_END, .operands = {near}});
    for (ValueId id = near; id <= end; id++) is_usable[id] &= !is_of_loop[id];
    for (uint32_t i = 0; i < carried_count; i++) {
        ValueType type = recorded.instructions[carried[i]].type;
        record((Instruction){.op = OP_AFTER, .type = type, .operands = {carried[i], end}});
    }
}

static inline void draw_tuple(void) {
    ValueType type = draw_float_type();
    // A wide tuple fills the output in a few rows.
    uint32_t length = 1 + (draw(4) ? draw(10) : draw(256));
    for (uint32_t i = 0; i < length; i++) {
        record((Instruction){OP_PACK, VALUE_NONE, {draw_value(type)}, .immediate.tuple_item = i});
    }
}

static inline void draw_effects(void) {
    // The last column is a ref, which may hold only an id.
    for (uint32_t column = 1; column < u32_min(recorded.header.own_component_count, REF_COLUMN); column++) {
        if (!draw(2)) continue;
        record((Instruction){OP_STORE, VALUE_NONE, {draw_value(column_type(column))}, .immediate.column = column});
    }
    // So many lists cut the slices shorter.
    for (uint32_t i = 0, count = draw(8) == 1 ? draw(256) : draw(3); i < count; i++) {
        record((Instruction){OP_PICK, VALUE_NONE, {draw_value(VALUE_BITS)}, .immediate.list = i});
    }
    for (uint32_t i = 0, count = draw(3); i < count; i++) {
        record((Instruction){OP_SUM + draw(3), VALUE_NONE, {draw_value(VALUE_F64)}, .immediate.total = i});
    }
}

// Makes `recorded`.
static inline void draw_program(void) {
    recorded.header = (RecordedProgram){.column_count = COMPONENT_SLOTS};
    recorded.header.own_component_count = 1 + draw(COMPONENT_SLOTS);
    recorded.header.grid_count = draw(MOST_GRIDS + 1);
    record((Instruction){.op = OP_NONE});
    for (uint32_t i = 0; i < INPUTS; i++) {
        record((Instruction){OP_INPUT, VALUE_F64, .immediate.input = i});
        record((Instruction){OP_CONSTANT, draw_float_type(), .immediate.constant = draw_number()});
        record((Instruction){OP_CONSTANT, VALUE_F32, .immediate.constant = draw(64)});
        record((Instruction){OP_CONSTANT, VALUE_BITS, .immediate.constant = draw(256)});
    }
    for (uint32_t column = 0; column < recorded.header.own_component_count; column++) record_load(column);
    for (uint32_t count = draw(4) ? draw(20) : draw(110); count; count--) draw_instruction();
    for (uint32_t count = recorded.header.grid_count ? draw(4) : 0; count; count--) {
        draw_loop();
        draw_instruction();
    }
    if (draw(3) == 1) draw_tuple();
    else draw_effects();

    RecordedColumn *columns = (RecordedColumn *)recorded_columns(&recorded.header);
    for (uint32_t i = 0; i < COMPONENT_SLOTS; i++) columns[i] = (RecordedColumn){i, column_kind(i)};
}
