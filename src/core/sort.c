#include "sort.h"

OUTLINED EntityId *ids_sort(EntityId *ids, EntityId *spare, uint32_t count) {
    uint32_t sorted = 1;
    while (sorted < count && ids[sorted - 1] < ids[sorted]) sorted++;
    return sorted >= count ? ids : items_sort(ids, spare, (SortShape){count, 1, 0});
}
