/* Affine addition and the curve equation. */
#include "point.h"

const point generator = {GENERATOR_X, GENERATOR_Y};

static void
copy_point_if(limb mask, point *to, const point *from)
{
    copy_if(mask, &to->x, &from->x);
    copy_if(mask, &to->y, &from->y);
}

/* ElGamal adds secret points, so masks choose among the special cases. */
void
point_add(point *sum, const point *p, const point *q)
{
    element run, rise, slope, tangent;
    field_add(&run, &p->x, &q->x);
    field_add(&rise, &p->y, &q->y);
    const limb same_x = zero_mask(&run);
    const limb opposite = same_x & (~zero_mask(&rise) | zero_mask(&p->x));

    /* The chord's slope is rise / run, and the tangent's is y / x + x. */
    slope = run;
    copy_if(same_x, &slope, &p->x);
    copy_if(same_x, &rise, &p->y);
    field_invert(&slope, &slope);
    field_mul(&slope, &slope, &rise);
    field_add(&tangent, &slope, &p->x);
    copy_if(same_x, &slope, &tangent);

    point result;
    field_square(&result.x, &slope);
    field_add(&result.x, &result.x, &slope);
    field_add(&result.x, &result.x, &run);
    result.x.limbs[0] ^= CURVE_A;
    field_add(&result.y, &p->x, &result.x);
    field_mul(&result.y, &result.y, &slope);
    field_add(&result.y, &result.y, &result.x);
    field_add(&result.y, &result.y, &p->y);

    copy_point_if(opposite, &result, &(point){0});
    copy_point_if(infinity_mask(p), &result, q);
    copy_point_if(infinity_mask(q), &result, p);
    *sum = result;
}

/* (y + x) y = (x + a) x^2 + b */
bool
point_is_on_curve(const point *p)
{
    static const element b = CURVE_B;
    element left, right = p->x, square;
    field_add(&left, &p->y, &p->x);
    field_mul(&left, &left, &p->y);
    right.limbs[0] ^= CURVE_A;
    field_square(&square, &p->x);
    field_mul(&right, &right, &square);
    field_add(&right, &right, &b);
    return equal(&left, &right);
}
