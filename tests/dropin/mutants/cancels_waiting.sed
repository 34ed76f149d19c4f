# A thread can be cancelled as it waits.
/pthread_setcancelstate/d
