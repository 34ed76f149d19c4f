(** Ways of using roots that are the worst for some design. Below, n is the number of roots, and
    "scattered" means in random order of creation. One that deletes all spares 1,000 to read back.

    Stores, which try the write barrier and the minor scan:
    - [modify_young], [modify_old]: 0.3 n modifies of old roots at random.
    - [recreate]: as many times, deletes an old root at random and creates a young one.
    - [every_pool], [every_card]: a young value in every 2,000th or 64th root, then a minor GC.
    - [hot_root]: modifies and recreates one root among n quiet ones.

    Reuse of slots and of memory:
    - [refill_holes]: 15 times, deletes a scattered 2% and creates as many.
    - [queue]: 2 n times, replaces the oldest root.
    - [sawtooth], [bursts]: deletes all, or the newest 2%, and creates them again.
    - [create_old], [create_immediate]: n roots that need no minor GC, with none between.

    Deletes of all roots, scattered:
    - [shuffled_delete]: of new roots, with no collection between.
    - [hash_order], [random_delete]: of old roots, in pairs or one by one.
    - [unlocked_delete]: without the runtime lock.
    - [minor_finalisers], [major_finalisers]: of half, by finalisers within a collection.

    Garbage that the collector has not found, which they report as [held_back]:
    - [sparse_survivors]: 5,000 scattered roots are left, and 500 bigarrays of 4 MB die.
    - [large_values]: a scattered 0.1% are deleted, which hold 16 KiB each. *)

type t = Rng.t -> roots:int -> int
(** Sets up, calls {!Phase.measure} once, and returns the checksum of the roots that are left. *)

val all : (string * t) list
