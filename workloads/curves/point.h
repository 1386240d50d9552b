/* Affine points on y^2 + xy = x^3 + ax^2 + b. A result may overwrite an
 * operand. (0, 0) is on none of the curves, and stands for infinity. */
#ifndef CURVES_POINT_H
#define CURVES_POINT_H

#include "field.h"

typedef struct
{
    element x, y;
} point;

extern const point generator;

/* Counts up the cycles spent in point_multiply. */
extern limb point_multiply_cycles;

/* Runs the same instructions for every k of up to m bits. */
void point_multiply(point *product, const element *k, const point *p);

void point_add(point *sum, const point *p, const point *q);

/* False for infinity. */
bool point_is_on_curve(const point *p);

static inline limb
infinity_mask(const point *p)
{
    return zero_mask(&p->x) & zero_mask(&p->y);
}

static inline bool
point_is_infinity(const point *p)
{
    return infinity_mask(p);
}

#endif
