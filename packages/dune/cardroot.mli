(** The library is C alone: see [boxroot.h]. *)
