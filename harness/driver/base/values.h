#include "driver/base/base.h"
