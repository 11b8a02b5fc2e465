#include "side_table.h"

SideTable *side_tables_find(const SideTables *tables, uint32_t key) {
    SideTable *table = tables->first;
    while (table && table->key != key) table = table->next;
    return table;
}

void side_tables_put(SideTables *tables, Heap *heap, SideTable *table) {
    SideTable **link = &tables->first;
    while (*link && (*link)->key != table->key) link = &(*link)->next;
    SideTable *replaced = *link;
    table->next = replaced ? replaced->next : NULL;
    *link = table;
    heap_free(heap, replaced);
}

OUTLINED void side_tables_trim(SideTables *tables, Heap *heap, const Index *index, const Pages *pages) {
    for (SideTable **link = &tables->first; *link;) {
        SideTable *table = *link;
        // An id is not issued twice between resets, so the dead stay dead.
        while (table->known_dead < table->count && !index_find(index, pages, table->ids[table->known_dead]).slot)
            table->known_dead++;
        if (table->known_dead < table->count) {
            link = &table->next;
        } else {
            *link = table->next;
            heap_free(heap, table);
        }
    }
}
