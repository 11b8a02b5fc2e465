#include "emit_columns.h"

static uint32_t kind_shift(Kind kind) {
    return bit_lowest(kind_bytes(kind));
}

static bool is_signed(Kind kind) {
    return kind == KIND_I8 || kind == KIND_I16;
}

// Loads or stores the cell of one way, in the half of a value that has that way.
COLD static void emit_lane(Code *code, Instruction for_bytes, Kind kind, uint32_t way, uint32_t offset) {
    code_access(code, for_bytes + kind_shift(kind), offset);
    code_byte(code, kind == KIND_F64 ? way % 2 : way * sizeof(uint32_t) / kind_bytes(kind));
}

COLD void emit_way_store(Code *code, uint32_t register_number, Kind kind, uint32_t way, uint32_t offset) {
    emit_get(code, local_of(register_number, kind == KIND_F64 ? way / 2 : 0));
    emit_lane(code, WASM_STORE8_LANE, kind, way, offset);
}

COLD static void emit_spare_address(Code *code, uint32_t way) {
    emit_get(code, LOCAL_SPARE);
    code_with(code, WASM_I32X4_EXTRACT, way);
}

// Pushes one half of a value whose cells are at `offset` past the addresses in LOCAL_SPARE.
COLD static void emit_gather(Code *code, Kind kind, uint32_t half, uint32_t offset) {
    uint32_t count = WAYS / kind_halves(kind);
    uint32_t first = half * count;
    for (uint32_t i = count; i--;) emit_spare_address(code, first + i);
    code_vector(code, 0, 0);
    for (uint32_t i = 0; i < count; i++) emit_lane(code, WASM_LOAD8_LANE, kind, first + i, offset);
    if (!is_signed(kind)) return;
    code_i32_by(code, WASM_I32X4_SHL, 32 - 8 * kind_bytes(kind));
    code_i32_by(code, WASM_I32X4_SHR_S, 32 - 8 * kind_bytes(kind));
}

// Puts the addresses of the cells of location a in LOCAL_SPARE, all but an offset, which it returns.
COLD static uint32_t emit_addresses(Emitter *emitter, const Step *step) {
    Code *code = &emitter->code;
    bool copied = step->op == OP_FETCH_COPY;
    emit_get(code, local_of(step->a, 1));
    if (!copied) {
        code_vector(code, (uint64_t)ROW_MASK << 32 | ROW_MASK, (uint64_t)ROW_MASK << 32 | ROW_MASK);
        code_op(code, WASM_AND);
    }
    code_i32_by(code, WASM_I32X4_SHL, kind_shift(step->kind));
    if (copied) emit_from_run(code, WASM_LOAD32_SPLAT, emitter->program->copied_at + step->index * sizeof(void *));
    else emit_get(code, local_of(step->a, 0));
    code_op(code, WASM_I32X4_ADD);
    code_with(code, WASM_SET, LOCAL_SPARE);
    return copied ? 0 : column_start(step->index, step->offset);
}

// Pushes the address of the group's first cell in its page, all but the start of the column.
COLD static void emit_row_address(Emitter *emitter, const Step *step) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_ROW);
    code_i32_by(code, WASM_I32_SHL, kind_shift(step->kind));
    emit_get(code, local_of_base(emitter, step->index));
    code_op(code, WASM_I32_ADD);
}

// Pushes one half of the value of a group in a page.
COLD static void emit_row_load(Emitter *emitter, const Step *step, uint32_t half) {
    Code *code = &emitter->code;
    uint32_t offset = column_start(step->index, step->offset) + 16 * half;
    bool sign = is_signed(step->kind);
    emit_row_address(emitter, step);
    if (kind_bytes(step->kind) == 1) {
        code_access(code, WASM_LOAD32_ZERO, offset);
        code_op(code, sign ? WASM_I16X8_EXTEND_S : WASM_I16X8_EXTEND_U);
        code_op(code, sign ? WASM_I32X4_EXTEND_S : WASM_I32X4_EXTEND_U);
    } else {
        code_access(code, kind_bytes(step->kind) > 2 ? WASM_LOAD : sign ? WASM_LOAD16X4_S : WASM_LOAD16X4_U, offset);
    }
}

COLD static void emit_row_store(Emitter *emitter, const Step *step, uint32_t half) {
    Code *code = &emitter->code;
    uint32_t offset = column_start(step->index, step->offset) + 16 * half;
    uint32_t bytes = kind_bytes(step->kind);
    emit_row_address(emitter, step);
    emit_get(code, local_of(step->b, half));
    if (emitter->shape == SHAPE_MASKED) {
        emit_row_load(emitter, step, half);
        emit_choice(code, LOCAL_ACTIVE, step->kind, half);
    }
    if (bytes >= sizeof(uint32_t)) {
        code_access(code, WASM_STORE, offset);
        return;
    }
    // The low bytes of each way move to the front, where one lane holds them all.
    code_with(code, WASM_TEE, LOCAL_SPARE);
    emit_get(code, LOCAL_SPARE);
    code_op(code, WASM_SHUFFLE);
    for (uint32_t i = 0; i < 16; i++) code_byte(code, i / bytes % WAYS * sizeof(uint32_t) + i % bytes);
    code_access(code, WASM_STORE8_LANE + bit_lowest(bytes * WAYS), offset);
    code_byte(code, 0);
}

COLD static void emit_load(Emitter *emitter, const Step *step) {
    bool in_rows = step->op == OP_LOAD && emitter->shape != SHAPE_LISTED;
    uint32_t offset = in_rows ? 0 : emit_addresses(emitter, step);
    for (uint32_t half = 0; half < kind_halves(step->kind); half++) {
        if (in_rows) emit_row_load(emitter, step, half);
        else emit_gather(&emitter->code, step->kind, half, offset);
        code_with(&emitter->code, WASM_SET, local_of(step->out, half));
    }
}

COLD static void emit_store(Emitter *emitter, const Step *step) {
    if (emitter->shape != SHAPE_LISTED) {
        for (uint32_t half = 0; half < kind_halves(step->kind); half++) emit_row_store(emitter, step, half);
        return;
    }
    uint32_t offset = emit_addresses(emitter, step);
    for (uint32_t way = 0; way < WAYS; way++) {
        emit_spare_address(&emitter->code, way);
        emit_way_store(&emitter->code, step->b, step->kind, way, offset);
    }
}

// Each way's base is in a table by page. In a page's own rows, loads and stores need no location.
COLD static void emit_own(Emitter *emitter, const Step *step) {
    Code *code = &emitter->code;
    if (emitter->shape != SHAPE_LISTED) return;
    emit_get(code, LOCAL_SLOTS);
    code_with(code, WASM_TEE, local_of(step->out, 1));
    code_i32_by(code, WASM_I32X4_SHR_U, PAGE_SHIFT);
    code_i32_by(code, WASM_I32X4_SHL, kind_shift(KIND_U32));
    emit_get(code, local_of_base(emitter, step->index));
    code_op(code, WASM_I32X4_SPLAT);
    code_op(code, WASM_I32X4_ADD);
    code_with(code, WASM_SET, LOCAL_SPARE);
    emit_gather(code, KIND_U32, 0, 0);
    code_with(code, WASM_SET, local_of(step->out, 0));
}

// One load of all four would wait until the four stores that made them had reached the cache.
COLD static void emit_results(Code *code, uint32_t at, uint32_t local) {
    for (uint32_t way = 0; way < WAYS; way++) emit_get(code, LOCAL_RUN);
    code_vector(code, 0, 0);
    for (uint32_t way = 0; way < WAYS; way++) emit_lane(code, WASM_LOAD8_LANE, KIND_U32, way, at + way * sizeof(Slot));
    code_with(code, WASM_SET, local);
}

COLD static void emit_locate(Emitter *emitter, const Step *step) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_RUN);
    emit_get(code, local_of(step->a, 0));
    if (emitter->shape == SHAPE_MASKED) {
        // The rows that do not run hold stale ids, whose lookups would only miss the cache.
        emit_get(code, LOCAL_ACTIVE);
        code_op(code, WASM_AND);
    }
    code_access(code, WASM_STORE, offsetof(Run, operands));
    emit_get(code, LOCAL_RUN);
    code_integer(code, WASM_I32_CONST, (int32_t)step->index);
    code_with(code, WASM_CALL, IMPORT_LOCATE);
    emit_results(code, offsetof(Run, found_bases), local_of(step->out, 0));
    emit_results(code, offsetof(Run, found_slots), local_of(step->out, 1));
}

COLD static void emit_lookup(Emitter *emitter, const Step *step) {
    Code *code = &emitter->code;
    uint32_t at = emitter->program->found_at + step->index * sizeof(Found);
    for (uint32_t half = 0; half < 2; half++) {
        emit_get(code, LOCAL_ROW);
        code_i32_by(code, WASM_I32_MUL, sizeof(Slot));
        emit_get(code, LOCAL_RUN);
        code_op(code, WASM_I32_ADD);
        code_access(code, WASM_LOAD, at + (half ? offsetof(Found, slots) : offsetof(Found, bases)));
        code_with(code, WASM_SET, local_of(step->out, half));
    }
}

COLD void emit_column(Emitter *emitter, const Step *step) {
    Code *code = &emitter->code;
    switch (step->op) {
    case OP_OWN: emit_own(emitter, step); break;
    case OP_LOCATE: emit_locate(emitter, step); break;
    case OP_LOOKUP: emit_lookup(emitter, step); break;
    case OP_FOUND:
        emit_get(code, local_of(step->a, 0));
        code_vector(code, 0, 0);
        code_op(code, WASM_I32X4_NE);
        code_with(code, WASM_SET, local_of(step->out, 0));
        break;
    case OP_STORE: emit_store(emitter, step); break;
    default: emit_load(emitter, step);
    }
}
