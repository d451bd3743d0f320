#include "grid/mask_lists.h"

#include "base/memory.h"

fogline_status fogline_mask_lists_reserve(mask_lists *lists, const fogline_allocator *allocator,
                                          uint64_t entry_count, uint64_t list_count) {
    const uint64_t partly_filled = entry_count < list_count ? entry_count : list_count;
    const uint64_t needed = 1 + entry_count / PAGE_ENTRIES + partly_filled;
    mask_page *pages = needed > UINT32_MAX / PAGE_STRIDE
                           ? NULL
                           : fogline_grow(allocator, lists->pages, &lists->capacity, (size_t)needed,
                                          sizeof *pages);
    if (!pages) {
        return FOGLINE_ERROR_OUT_OF_MEMORY;
    }
    lists->pages = pages;
    return FOGLINE_OK;
}

void fogline_mask_lists_free(mask_lists *lists, const fogline_allocator *allocator) {
    fogline_release(allocator, lists->pages, lists->capacity, sizeof *lists->pages);
}

uint32_t fogline_add_entry(mask_lists *lists, uint32_t *list) {
    if (*list == 0 || lists->pages[*list].count == PAGE_ENTRIES) {
        const uint32_t page = lists->first_free != 0 ? lists->first_free : ++lists->used;
        lists->first_free = lists->pages[page].next;
        lists->pages[page].next = *list;
        *list = page;
    }
    return *list * PAGE_STRIDE + lists->pages[*list].count++;
}

void fogline_remove_entry(mask_lists *lists, uint32_t *list, uint32_t index) {
    const uint32_t first = *list;
    mask_page *page = &lists->pages[first];
    const mask_entry *last = &page->entries[--page->count];
    if (page->count == 0) {
        *list = page->next;
        page->next = lists->first_free;
        lists->first_free = first;
    }
    *last->link = index;
    *entry_at(lists, index) = *last;
}
