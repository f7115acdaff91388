// An AVL tree, walked without recursion so that a program's stack stays countable.
#define _GNU_SOURCE 1
#include "libc/internal/link_step/exceptions.h"
#include <search.h>
#include <stdlib.h>

CALLS_THE_PROGRAM;
LEFT_BY_EXCEPTIONS;

// A higher tree has more nodes than any memory holds.
enum { MOST_LEVELS = 56 };

struct node {
    const void *key; // Programs read it through the node's address.
    void *children[2];
    int height;
};

// The links from the root down.
struct path {
    void **links[MOST_LEVELS + 1];
    int last;
};

static int height_of(const struct node *node) {
    return node ? node->height : 0;
}

static void measure(struct node *node) {
    int left = height_of(node->children[0]), right = height_of(node->children[1]);
    node->height = 1 + (left > right ? left : right);
}

// Lifts the child on that side.
static void rotate(void **link, int side) {
    struct node *node = *link, *child = node->children[side];
    node->children[side] = child->children[!side];
    child->children[!side] = node;
    *link = child;
    measure(node);
    measure(child);
}

__attribute__((noinline)) static void rebalance_above(struct path *path) {
    while (path->last > 0) {
        void **link = path->links[--path->last];
        struct node *node = *link;
        int lean = height_of(node->children[1]) - height_of(node->children[0]), side = lean > 0;
        measure(node);
        if (abs(lean) < 2)
            continue;
        const struct node *child = node->children[side];
        if (height_of(child->children[!side]) > height_of(child->children[side]))
            rotate(&node->children[side], !side);
        rotate(link, side);
    }
}

static struct node *descend(struct path *path, const void *key, void **root,
                            int (*compare)(const void *, const void *)) {
    path->last = 0;
    path->links[0] = root;
    struct node *node;
    for (int order; (node = *path->links[path->last]) && (order = compare(key, node->key));)
        path->links[++path->last] = &node->children[order > 0];
    return node;
}

void *tfind(const void *key, void *const *root, int (*compare)(const void *, const void *)) {
    struct node *node = root ? *root : NULL;
    for (int order; node && (order = compare(key, node->key));)
        node = node->children[order > 0];
    return node;
}

void *tsearch(const void *key, void **root, int (*compare)(const void *, const void *)) {
    if (!root)
        return NULL;
    struct path path;
    struct node *node = descend(&path, key, root, compare);
    if (node || !(node = malloc(sizeof *node)))
        return node;
    *node = (struct node){key, .height = 1};
    *path.links[path.last] = node;
    rebalance_above(&path);
    return node;
}

// Other nodes keep their keys and addresses.
void *tdelete(const void *restrict key, void **restrict root,
              int (*compare)(const void *, const void *)) {
    struct path path;
    struct node *node = root ? descend(&path, key, root, compare) : NULL;
    if (!node)
        return NULL;
    int level = path.last;
    void *parent = level ? *path.links[level - 1] : (void *)root;
    if (node->children[1]) {
        struct node *heir = node;
        for (int side = 1; heir->children[side]; heir = heir->children[side], side = 0)
            path.links[++path.last] = &heir->children[side];
        *path.links[path.last] = heir->children[1];
        heir->children[0] = node->children[0];
        heir->children[1] = node->children[1];
        *path.links[level] = heir;
        path.links[level + 1] = &heir->children[1];
    } else {
        *path.links[level] = node->children[0];
    }
    free(node);
    rebalance_above(&path);
    return parent;
}

void twalk(const void *root, void (*visit)(const void *, VISIT, int)) {
    const struct node *nodes[MOST_LEVELS];
    unsigned char stages[MOST_LEVELS];
    nodes[0] = root;
    stages[0] = preorder;
    for (int depth = root && visit ? 0 : -1; depth >= 0;) {
        const struct node *node = nodes[depth];
        VISIT stage = node->height == 1 ? leaf : (VISIT)stages[depth]++;
        const struct node *child = stage < endorder ? node->children[stage] : NULL;
        visit(node, stage, depth);
        if (child) {
            nodes[++depth] = child;
            stages[depth] = preorder;
        }
        depth -= stage >= endorder;
    }
}

void tdestroy(void *root, void (*free_key)(void *)) {
    while (root) {
        struct node *node = root, *left = node->children[0];
        if (left) {
            node->children[0] = left->children[1];
            left->children[1] = node;
            root = left;
            continue;
        }
        root = node->children[1];
        if (free_key)
            free_key((void *)node->key);
        free(node);
    }
}
