/* Puts figures inside the HTML report, in little room. As an image, a figure can run no script and
   its ids clash with no other's. */
#ifndef DRIVER_PRESENT_REPORT_IMAGES_H
#define DRIVER_PRESENT_REPORT_IMAGES_H

#include <stdio.h>

/* Escapes all but letters, digits and `also_plain`. */
void put_url(FILE *, const char *text, const char *also_plain);

/* An SVG file of gnuplot's, as a data: URL. */
void put_image(FILE *, const char *path);

/* The same deflated and in base 64, which takes a fifth of the room but needs page.js. */
void put_packed_image(FILE *, const char *path);

#endif
