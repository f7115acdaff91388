#include "loader/sim/ptx/symbols.h"

#include "loader/sim/core/config.h"
#include "loader/sim/core/random.h"

#include <stdlib.h>

static uint32_t *bucket_of(const struct ptx_symbols *table, struct ptx_text name) {
    return &table->buckets[sim_hash(0, name.start, name.length) & (table->capacity - 1)];
}

static void link_symbol(struct ptx_symbols *table, uint32_t index) {
    uint32_t *bucket = bucket_of(table, table->symbols[index].name);
    table->symbols[index].next_in_bucket = *bucket;
    *bucket = index + 1;
}

static void grow(struct ptx_symbols *table) {
    table->capacity = table->capacity ? table->capacity * 2 : 256;
    table->symbols = sim_resize(table->symbols, table->capacity, sizeof *table->symbols);
    free(table->buckets);
    table->buckets = sim_new(table->capacity, sizeof *table->buckets);
    for (uint32_t i = 0; i < table->count; i++)
        link_symbol(table, i);
}

void ptx_symbol_add(struct ptx_symbols *table, struct ptx_symbol symbol) {
    if (table->count == table->capacity)
        grow(table);
    table->symbols[table->count] = symbol;
    link_symbol(table, table->count++);
}

static struct ptx_symbol *search(const struct ptx_symbols *table, uint32_t next,
                                 struct ptx_text name) {
    while (next > table->hidden) {
        struct ptx_symbol *symbol = &table->symbols[next - 1];
        if (symbol->name.length == name.length &&
            !memcmp(symbol->name.start, name.start, name.length))
            return symbol;
        next = symbol->next_in_bucket;
    }
    return NULL;
}

struct ptx_symbol *ptx_symbol_find(const struct ptx_symbols *table, struct ptx_text name) {
    return table->count ? search(table, *bucket_of(table, name), name) : NULL;
}

struct ptx_symbol *ptx_symbol_find_older(const struct ptx_symbols *table,
                                         const struct ptx_symbol *symbol) {
    return search(table, symbol->next_in_bucket, symbol->name);
}

bool ptx_split_number(struct ptx_text name, struct ptx_text *stem, uint64_t *number) {
    enum { MOST_DIGITS = 8 };
    *stem = name;
    *number = 0;
    for (uint64_t weight = 1; stem->length && name.length - stem->length < MOST_DIGITS;
         weight *= 10) {
        unsigned digit = (unsigned)(stem->start[stem->length - 1] - '0');
        if (digit > 9)
            break;
        *number += digit * weight;
        stem->length--;
    }
    return stem->length < name.length;
}

struct ptx_symbol *ptx_symbol_resolve(const struct ptx_symbols *table, struct ptx_text name,
                                      uint64_t *index) {
    struct ptx_text stem;
    struct ptx_symbol *set =
        ptx_split_number(name, &stem, index) ? ptx_symbol_find(table, stem) : NULL;
    while (set && (set->kind != PTX_SYMBOL_REGISTERS || *index >= set->shape.size))
        set = ptx_symbol_find_older(table, set);
    struct ptx_symbol *single = ptx_symbol_find(table, name);
    while (single && single->kind == PTX_SYMBOL_REGISTERS)
        single = ptx_symbol_find_older(table, single);
    if (set && (!single || set > single))
        return set;
    *index = 0;
    return single;
}

void ptx_symbols_truncate(struct ptx_symbols *table, uint32_t count) {
    while (table->count > count) {
        const struct ptx_symbol *newest = &table->symbols[--table->count];
        *bucket_of(table, newest->name) = newest->next_in_bucket;
    }
}

void ptx_symbols_free(struct ptx_symbols *table) {
    free(table->symbols);
    free(table->buckets);
}
