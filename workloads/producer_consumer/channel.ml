type 'a t = {
  lock : Mutex.t;  (** guards [items] and [senders] *)
  has_room : Condition.t;
  has_news : Condition.t;
  items : 'a Queue.t;
  capacity : int;
  mutable senders : int;
}

let make ~(capacity : int) ~(senders : int) : 'a t =
  { lock = Mutex.create (); has_room = Condition.create (); has_news = Condition.create ();
    items = Queue.create (); capacity; senders }

(* Receivers that found the queue empty sleep until it is half full, so that they wake seldom. *)
let send (channel : 'a t) (item : 'a) : unit =
  Mutex.lock channel.lock;
  while Queue.length channel.items >= channel.capacity do
    Condition.wait channel.has_room channel.lock
  done;
  Queue.push item channel.items;
  let wake_receivers = Queue.length channel.items = (channel.capacity + 1) / 2 in
  Mutex.unlock channel.lock;
  if wake_receivers then Condition.broadcast channel.has_news

let close (channel : 'a t) : unit =
  Mutex.lock channel.lock;
  channel.senders <- channel.senders - 1;
  Mutex.unlock channel.lock;
  Condition.broadcast channel.has_news

(* Likewise, senders that found it full sleep until it is half empty. *)
let receive (channel : 'a t) : 'a option =
  Mutex.lock channel.lock;
  while Queue.is_empty channel.items && channel.senders > 0 do
    Condition.wait channel.has_news channel.lock
  done;
  let item = Queue.take_opt channel.items in
  let wake_senders = Queue.length channel.items = channel.capacity / 2 in
  Mutex.unlock channel.lock;
  if wake_senders then Condition.broadcast channel.has_room;
  item
