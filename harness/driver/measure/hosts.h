#include "driver/measure/measure.h"
