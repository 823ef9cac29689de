#include "engine/model/viewport.h"

SxViewport sx_viewport_fit(SxBounds wanted, const SxScaling *scaling, double left, double top,
                           double width, double height) {
  width = MAX(width, 1);
  height = MAX(height, 1);
  double x_factor = sx_scaling_factor(scaling, 0), y_factor = sx_scaling_factor(scaling, 1);
  double units_per_pixel = MAX((wanted.x_max - wanted.x_min) * x_factor / width,
                               (wanted.y_max - wanted.y_min) * y_factor / height);
  double x = (wanted.x_min + wanted.x_max) / 2, x_reach = units_per_pixel * width / x_factor / 2;
  double y = (wanted.y_min + wanted.y_max) / 2, y_reach = units_per_pixel * height / y_factor / 2;
  return (SxViewport){
      {x - x_reach, x + x_reach, y - y_reach, y + y_reach}, left, top, width, height};
}

gboolean sx_viewport_equal(const SxViewport *one, const SxViewport *other) {
  return one->bounds.x_min == other->bounds.x_min && one->bounds.x_max == other->bounds.x_max &&
         one->bounds.y_min == other->bounds.y_min && one->bounds.y_max == other->bounds.y_max &&
         one->left == other->left && one->top == other->top && one->width == other->width &&
         one->height == other->height;
}
