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

// Pushes one half of a value whose cells are at `offset` past the addresses in the locals from `addresses` on.
COLD static void emit_gather(Code *code, Kind kind, uint32_t half, uint32_t addresses, uint32_t offset) {
    uint32_t count = WAYS / kind_halves(kind);
    uint32_t first = half * count;
    for (uint32_t i = count; i--;) emit_get(code, addresses + first + i);
    bool whole_lanes = kind_bytes(kind) >= sizeof(uint32_t);
    if (whole_lanes) code_access(code, kind == KIND_F64 ? WASM_LOAD64_ZERO : WASM_LOAD32_ZERO, offset);
    else code_vector(code, 0, 0);
    for (uint32_t i = whole_lanes; i < count; i++) emit_lane(code, WASM_LOAD8_LANE, kind, first + i, offset);
    if (!is_signed(kind)) return;
    code_i32_by(code, WASM_I32X4_SHL, 32 - 8 * kind_bytes(kind));
    code_i32_by(code, WASM_I32X4_SHR_S, 32 - 8 * kind_bytes(kind));
}

// In a list, an own place's base is a table by page.
COLD static void emit_own_address(Emitter *emitter, const Step *step, uint32_t way) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_SLOTS + way);
    code_i32_by(code, WASM_I32_SHR_U, PAGE_SHIFT);
    code_i32_by(code, WASM_I32_SHL, kind_shift(KIND_U32));
    emit_get(code, local_of_base(emitter, step->index));
    code_op(code, WASM_I32_ADD);
    code_access(code, WASM_I32_LOAD, 0);
    emit_get(code, LOCAL_SLOTS + way);
    code_i32_by(code, WASM_I32_AND, ROW_MASK);
    code_i32_by(code, WASM_I32_SHL, kind_shift(step->kind));
    code_op(code, WASM_I32_ADD);
}

// Puts the addresses for the location in register a in LOCAL_SPARE.
COLD static void emit_found_addresses(Emitter *emitter, const Step *step) {
    Code *code = &emitter->code;
    bool copied = step->op == OP_FETCH_COPY;
    emit_get(code, local_of(step->a, 1));
    if (!copied) {
        code_i32_by(code, WASM_I32X4_SHL, 32 - PAGE_SHIFT);
        code_i32_by(code, WASM_I32X4_SHR_U, 32 - PAGE_SHIFT - kind_shift(step->kind));
        emit_get(code, local_of(step->a, 0));
    } else {
        code_i32_by(code, WASM_I32X4_SHL, kind_shift(step->kind));
        emit_from_run(code, WASM_LOAD32_SPLAT, emitter->program->copied_at + step->index * sizeof(void *));
    }
    code_op(code, WASM_I32X4_ADD);
    code_with(code, WASM_SET, LOCAL_SPARE);
}

// Returns the first of the locals that have the address of each way's cell, all but the start of the column.
COLD static uint32_t emit_addresses(Emitter *emitter, const Step *step) {
    Code *code = &emitter->code;
    bool own = step->op == OP_LOAD || step->op == OP_STORE;
    const AddressSet wanted = {own ? OP_LOAD : step->op, own ? step->index : step->a, kind_bytes(step->kind)};
    for (uint32_t i = 0; i < u32_min(emitter->set_count, ADDRESS_SETS) && step->op != OP_FETCH_COPY; i++) {
        const AddressSet *set = &emitter->sets[i];
        bool same = set->op == wanted.op && set->source == wanted.source && set->cell_bytes == wanted.cell_bytes;
        if (same) return LOCAL_ADDRESSES + i * WAYS;
    }
    uint32_t i = emitter->set_count++ % ADDRESS_SETS;
    emitter->sets[i] = wanted;
    if (!own) emit_found_addresses(emitter, step);
    for (uint32_t way = 0; way < WAYS; way++) {
        if (own) {
            emit_own_address(emitter, step, way);
        } else {
            emit_get(code, LOCAL_SPARE);
            code_with(code, WASM_I32X4_EXTRACT, way);
        }
        code_with(code, WASM_SET, LOCAL_ADDRESSES + i * WAYS + way);
    }
    return LOCAL_ADDRESSES + i * WAYS;
}

// For when a register gets a new location.
static void addresses_forget(Emitter *emitter, uint32_t register_number) {
    for (AddressSet *set = emitter->sets; set < emitter->sets + ADDRESS_SETS; set++) {
        if (set->op == OP_FETCH && set->source == register_number) set->cell_bytes = 0;
    }
}

// Pushes the address of the quad's first cell in its page, all but the start of the column.
COLD static void emit_row_address(Emitter *emitter, const Step *step) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_ROW);
    code_i32_by(code, WASM_I32_SHL, kind_shift(step->kind));
    emit_get(code, local_of_base(emitter, step->index));
    code_op(code, WASM_I32_ADD);
}

// Pushes one half of the value of a quad in a page.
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
    uint32_t addresses = in_rows ? 0 : emit_addresses(emitter, step);
    uint32_t offset = step->op == OP_FETCH_COPY ? 0 : column_start(step->index, step->offset);
    for (uint32_t half = 0; half < kind_halves(step->kind); half++) {
        if (in_rows) emit_row_load(emitter, step, half);
        else emit_gather(&emitter->code, step->kind, half, addresses, offset);
        code_with(&emitter->code, WASM_SET, local_of(step->out, half));
    }
}

COLD static void emit_store(Emitter *emitter, const Step *step) {
    if (emitter->shape != SHAPE_LISTED) {
        for (uint32_t half = 0; half < kind_halves(step->kind); half++) emit_row_store(emitter, step, half);
        return;
    }
    uint32_t addresses = emit_addresses(emitter, step);
    for (uint32_t way = 0; way < WAYS; way++) {
        emit_get(&emitter->code, addresses + way);
        emit_way_store(&emitter->code, step->b, step->kind, way, column_start(step->index, step->offset));
    }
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
        emit_by_row(code, WASM_LOAD, at + (half ? offsetof(Found, slots) : offsetof(Found, bases)));
        code_with(code, WASM_SET, local_of(step->out, half));
    }
}

COLD void emit_column(Emitter *emitter, const Step *step) {
    Code *code = &emitter->code;
    if (step->op == OP_LOCATE || step->op == OP_LOOKUP) addresses_forget(emitter, step->out);
    switch (step->op) {
    // Loads and stores find an own place by themselves.
    case OP_OWN: break;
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
