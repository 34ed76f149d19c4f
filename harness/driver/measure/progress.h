#include "driver/measure/round.h"
