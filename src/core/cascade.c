#include "cascade.h"

#include "reactions.h"

static bool event_drops_js_values(const Store *store, CascadeEvent event) {
    if (event.reaction == REACTION_REMOVE) return store->components.items[event.component].traits & TRAIT_JS_VALUES;
    return store_entry(store, event.holder).page->first_handle != HANDLE_NONE;
}

bool cascade_run(Store *store, uint32_t depth, bool with_hooks, CascadeEvent *event) {
    for (Referrer *due; (due = reactions_peek(&store->referrers, depth));) {
        CascadeEvent next = {due->field->reaction, due->holder, due->field->component};
        if (with_hooks || event_drops_js_values(store, next)) {
            // JavaScript leaves alone a holder whose hooks are already running, so the ref must not come up again.
            reactions_dismiss(&store->referrers, due);
            *event = next;
            return true;
        }
        // Either of these takes the ref out of the queue.
        if (next.reaction == REACTION_DESTROY) destroy_one(store, next.holder, depth);
        else membership_remove(store, next.holder, next.component);
    }
    return false;
}
