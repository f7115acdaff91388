#include "loader/sim/ptx/symbols.h"

#include "loader/sim/core/config.h"
#include "loader/sim/core/random.h"

#include <stdlib.h>

static uint32_t *bucket_of(const PtxSymbols *table, PtxText name) {
    return &table->buckets[sim_hash(0, name.start, name.length) & (table->capacity - 1)];
}

static void link_symbol(PtxSymbols *table, uint32_t index) {
    uint32_t *bucket = bucket_of(table, table->symbols[index].name);
    table->symbols[index].next_in_bucket = *bucket;
    *bucket = index + 1;
}

static void grow(PtxSymbols *table) {
    table->capacity = table->capacity ? table->capacity * 2 : 256;
    table->symbols = sim_resize(table->symbols, table->capacity, sizeof *table->symbols);
    free(table->buckets);
    table->buckets = sim_new(table->capacity, sizeof *table->buckets);
    for (uint32_t i = 0; i < table->count; i++)
        link_symbol(table, i);
}

void ptx_symbol_add(PtxSymbols *table, PtxSymbol symbol) {
    if (table->count == table->capacity)
        grow(table);
    table->symbols[table->count] = symbol;
    link_symbol(table, table->count++);
}

static PtxSymbol *search(const PtxSymbols *table, uint32_t next, PtxText name) {
    while (next > table->hidden) {
        PtxSymbol *symbol = &table->symbols[next - 1];
        if (symbol->name.length == name.length &&
            !memcmp(symbol->name.start, name.start, name.length))
            return symbol;
        next = symbol->next_in_bucket;
    }
    return NULL;
}

PtxSymbol *ptx_symbol_find(const PtxSymbols *table, PtxText name) {
    return table->count ? search(table, *bucket_of(table, name), name) : NULL;
}

PtxSymbol *ptx_symbol_find_older(const PtxSymbols *table, const PtxSymbol *symbol) {
    return search(table, symbol->next_in_bucket, symbol->name);
}

void ptx_symbols_truncate(PtxSymbols *table, uint32_t count) {
    while (table->count > count) {
        const PtxSymbol *newest = &table->symbols[--table->count];
        *bucket_of(table, newest->name) = newest->next_in_bucket;
    }
}

void ptx_symbols_free(PtxSymbols *table) {
    free(table->symbols);
    free(table->buckets);
}
