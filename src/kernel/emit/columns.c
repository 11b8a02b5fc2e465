#include "columns.h"

static uint32_t kind_shift(Kind kind) {
    return bit_lowest(kind_bytes(kind));
}

static bool is_signed(Kind kind) {
    return kind == KIND_I8 || kind == KIND_I16;
}

// Loads or stores the cell of one lane, in the half of a value that has that lane.
COLD static void emit_lane_access(Code *code, Opcode for_bytes, Kind kind, uint32_t lane, uint32_t offset) {
    code_access(code, for_bytes + kind_shift(kind), offset);
    code_byte(code, kind == KIND_F64 ? lane % 2 : lane * sizeof(uint32_t) / kind_bytes(kind));
}

COLD void emit_lane_store(Code *code, uint32_t register_number, Kind kind, uint32_t lane, uint32_t offset) {
    emit_get(code, local_of(register_number, kind == KIND_F64 ? lane / 2 : 0));
    emit_lane_access(code, WASM_STORE8_LANE, kind, lane, offset);
}

// Pushes one half of a value whose cells are at `offset` past the addresses in the locals from `addresses` on.
COLD static void emit_gather(Code *code, Kind kind, uint32_t half, uint32_t addresses, uint32_t offset) {
    uint32_t count = LANES / kind_halves(kind);
    uint32_t first = half * count;
    for (uint32_t i = count; i--;) emit_get(code, addresses + first + i);
    bool whole_lanes = kind_bytes(kind) >= sizeof(uint32_t);
    if (whole_lanes) code_access(code, kind == KIND_F64 ? WASM_LOAD64_ZERO : WASM_LOAD32_ZERO, offset);
    else code_vector(code, 0, 0);
    for (uint32_t i = whole_lanes; i < count; i++) emit_lane_access(code, WASM_LOAD8_LANE, kind, first + i, offset);
    if (!is_signed(kind)) return;
    code_i32_by(code, WASM_I32X4_SHL, 32 - 8 * kind_bytes(kind));
    code_i32_by(code, WASM_I32X4_SHR_S, 32 - 8 * kind_bytes(kind));
}

// In a list, an own place's base is a table by page.
COLD static void emit_own_address(Emitter *emitter, const Instruction *instruction, uint32_t lane) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_SLOTS + lane);
    code_i32_by(code, WASM_I32_SHR_U, PAGE_SHIFT);
    code_i32_by(code, WASM_I32_SHL, kind_shift(KIND_U32));
    emit_get(code, local_of_base(emitter, instruction->index));
    code_op(code, WASM_I32_ADD);
    code_access(code, WASM_I32_LOAD, 0);
    emit_get(code, LOCAL_SLOTS + lane);
    code_i32_by(code, WASM_I32_AND, ROW_MASK);
    code_i32_by(code, WASM_I32_SHL, kind_shift(instruction->kind));
    code_op(code, WASM_I32_ADD);
}

// Puts the addresses for the location in register a in LOCAL_SPARE.
COLD static void emit_found_addresses(Emitter *emitter, const Instruction *instruction) {
    Code *code = &emitter->code;
    bool copied = instruction->op == OP_FETCH_COPY;
    emit_get(code, local_of(instruction->a, 1));
    if (!copied) {
        code_i32_by(code, WASM_I32X4_SHL, 32 - PAGE_SHIFT);
        code_i32_by(code, WASM_I32X4_SHR_U, 32 - PAGE_SHIFT - kind_shift(instruction->kind));
        emit_get(code, local_of(instruction->a, 0));
    } else {
        code_i32_by(code, WASM_I32X4_SHL, kind_shift(instruction->kind));
        emit_from_run(code, WASM_LOAD32_SPLAT, emitter->program->copied_at + instruction->index * sizeof(void *));
    }
    code_op(code, WASM_I32X4_ADD);
    code_with(code, WASM_SET, LOCAL_SPARE);
}

// Returns the first of the locals that have the address of each lane's cell, all but the start of the column.
COLD static uint32_t emit_addresses(Emitter *emitter, const Instruction *instruction) {
    Code *code = &emitter->code;
    bool own = instruction->op == OP_LOAD || instruction->op == OP_STORE;
    const AddressSet wanted = {own ? OP_LOAD : instruction->op, own ? instruction->index : instruction->a,
                               kind_bytes(instruction->kind)};
    for (uint32_t i = 0; i < u32_min(emitter->set_count, ADDRESS_SETS) && instruction->op != OP_FETCH_COPY; i++) {
        const AddressSet *set = &emitter->sets[i];
        bool same = set->op == wanted.op && set->source == wanted.source && set->cell_bytes == wanted.cell_bytes;
        if (same) return LOCAL_ADDRESSES + i * LANES;
    }
    uint32_t i = emitter->set_count++ % ADDRESS_SETS;
    emitter->sets[i] = wanted;
    if (!own) emit_found_addresses(emitter, instruction);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        if (own) {
            emit_own_address(emitter, instruction, lane);
        } else {
            emit_get(code, LOCAL_SPARE);
            code_with(code, WASM_I32X4_EXTRACT, lane);
        }
        code_with(code, WASM_SET, LOCAL_ADDRESSES + i * LANES + lane);
    }
    return LOCAL_ADDRESSES + i * LANES;
}

// For when a register gets a new location.
static void addresses_forget(Emitter *emitter, uint32_t register_number) {
    for (AddressSet *set = emitter->sets; set < emitter->sets + ADDRESS_SETS; set++) {
        if (set->op == OP_FETCH && set->source == register_number) set->cell_bytes = 0;
    }
}

// Pushes the address of the quad's first cell in its page, all but the start of the column.
COLD static void emit_row_address(Emitter *emitter, const Instruction *instruction) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_ROW);
    code_i32_by(code, WASM_I32_SHL, kind_shift(instruction->kind));
    emit_get(code, local_of_base(emitter, instruction->index));
    code_op(code, WASM_I32_ADD);
}

// Pushes one half of the value of a quad in a page.
COLD static void emit_row_load(Emitter *emitter, const Instruction *instruction, uint32_t half) {
    Code *code = &emitter->code;
    uint32_t offset = column_start(instruction->index, instruction->offset) + 16 * half;
    bool sign = is_signed(instruction->kind);
    emit_row_address(emitter, instruction);
    if (kind_bytes(instruction->kind) == 1) {
        code_access(code, WASM_LOAD32_ZERO, offset);
        code_op(code, sign ? WASM_I16X8_EXTEND_S : WASM_I16X8_EXTEND_U);
        code_op(code, sign ? WASM_I32X4_EXTEND_S : WASM_I32X4_EXTEND_U);
    } else {
        code_access(code,
                    kind_bytes(instruction->kind) > 2 ? WASM_LOAD
                    : sign                            ? WASM_LOAD16X4_S
                                                      : WASM_LOAD16X4_U,
                    offset);
    }
}

COLD static void emit_row_store(Emitter *emitter, const Instruction *instruction, uint32_t half) {
    Code *code = &emitter->code;
    uint32_t offset = column_start(instruction->index, instruction->offset) + 16 * half;
    uint32_t bytes = kind_bytes(instruction->kind);
    emit_row_address(emitter, instruction);
    emit_get(code, local_of(instruction->b, half));
    if (emitter->shape == SHAPE_MASKED) {
        emit_row_load(emitter, instruction, half);
        emit_choice(code, LOCAL_ACTIVE, instruction->kind, half);
    }
    if (bytes >= sizeof(uint32_t)) {
        code_access(code, WASM_STORE, offset);
        return;
    }
    // The low bytes of each lane move to the front, where one lane holds them all.
    code_with(code, WASM_TEE, LOCAL_SPARE);
    emit_get(code, LOCAL_SPARE);
    code_op(code, WASM_SHUFFLE);
    for (uint32_t i = 0; i < 16; i++) code_byte(code, i / bytes % LANES * sizeof(uint32_t) + i % bytes);
    code_access(code, WASM_STORE8_LANE + bit_lowest(bytes * LANES), offset);
    code_byte(code, 0);
}

COLD static void emit_load(Emitter *emitter, const Instruction *instruction) {
    bool in_rows = instruction->op == OP_LOAD && emitter->shape != SHAPE_LISTED;
    uint32_t addresses = in_rows ? 0 : emit_addresses(emitter, instruction);
    uint32_t offset = instruction->op == OP_FETCH_COPY ? 0 : column_start(instruction->index, instruction->offset);
    for (uint32_t half = 0; half < kind_halves(instruction->kind); half++) {
        if (in_rows) emit_row_load(emitter, instruction, half);
        else emit_gather(&emitter->code, instruction->kind, half, addresses, offset);
        code_with(&emitter->code, WASM_SET, local_of(instruction->out, half));
    }
}

COLD static void emit_store(Emitter *emitter, const Instruction *instruction) {
    if (emitter->shape != SHAPE_LISTED) {
        for (uint32_t half = 0; half < kind_halves(instruction->kind); half++)
            emit_row_store(emitter, instruction, half);
        return;
    }
    uint32_t addresses = emit_addresses(emitter, instruction);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        emit_get(&emitter->code, addresses + lane);
        emit_lane_store(&emitter->code, instruction->b, instruction->kind, lane,
                        column_start(instruction->index, instruction->offset));
    }
}

// One load of all four would wait until the four stores that made them had reached the cache.
COLD static void emit_results(Code *code, uint32_t at, uint32_t local) {
    for (uint32_t lane = 0; lane < LANES; lane++) emit_get(code, LOCAL_RUN);
    code_vector(code, 0, 0);
    for (uint32_t lane = 0; lane < LANES; lane++)
        emit_lane_access(code, WASM_LOAD8_LANE, KIND_U32, lane, at + lane * sizeof(Slot));
    code_with(code, WASM_SET, local);
}

COLD static void emit_locate(Emitter *emitter, const Instruction *instruction) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_RUN);
    emit_get(code, local_of(instruction->a, 0));
    if (emitter->shape == SHAPE_MASKED) {
        // The rows that do not run hold stale ids, whose lookups would only miss the cache.
        emit_get(code, LOCAL_ACTIVE);
        code_op(code, WASM_AND);
    }
    code_access(code, WASM_STORE, offsetof(Run, operands));
    emit_get(code, LOCAL_RUN);
    code_integer(code, WASM_I32_CONST, (int32_t)instruction->index);
    code_with(code, WASM_CALL, IMPORT_LOCATE);
    emit_results(code, offsetof(Run, found_bases), local_of(instruction->out, 0));
    emit_results(code, offsetof(Run, found_slots), local_of(instruction->out, 1));
}

COLD static void emit_lookup(Emitter *emitter, const Instruction *instruction) {
    Code *code = &emitter->code;
    uint32_t at = emitter->program->found_at + instruction->index * sizeof(Found);
    for (uint32_t half = 0; half < 2; half++) {
        emit_by_row(code, WASM_LOAD, at + (half ? offsetof(Found, slots) : offsetof(Found, bases)));
        code_with(code, WASM_SET, local_of(instruction->out, half));
    }
}

COLD void emit_column(Emitter *emitter, const Instruction *instruction) {
    Code *code = &emitter->code;
    if (instruction->op == OP_LOCATE || instruction->op == OP_LOOKUP) addresses_forget(emitter, instruction->out);
    switch (instruction->op) {
    // Loads and stores find an own place by themselves.
    case OP_OWN: break;
    case OP_LOCATE: emit_locate(emitter, instruction); break;
    case OP_LOOKUP: emit_lookup(emitter, instruction); break;
    case OP_FOUND:
        emit_get(code, local_of(instruction->a, 0));
        code_vector(code, 0, 0);
        code_op(code, WASM_I32X4_NE);
        code_with(code, WASM_SET, local_of(instruction->out, 0));
        break;
    case OP_STORE: emit_store(emitter, instruction); break;
    default: emit_load(emitter, instruction);
    }
}
