#include <caml/mlvalues.h>

/* Absent from the programs of other strategies. */
extern double seconds_to_waste[4] __attribute__((weak));

value order_waste(value place, value milliseconds);
value order_waste(value place, value milliseconds) {
  if (seconds_to_waste)
    seconds_to_waste[Long_val(place)] = (double)Long_val(milliseconds) / 1000;
  return Val_unit;
}
