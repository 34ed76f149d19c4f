#include "driver/store/store.h"
