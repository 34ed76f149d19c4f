let count (name : string) (default : int) (help : string) : int ref =
  Options.int name ~default ~min:0 ~max:1_000_000 help

let rounds : int ref = count "rounds" 10 "rounds, each of which ends by deleting what it kept"
let periods : int ref = count "periods" 256 "periods in a round"
let small : int ref = count "small" 6250 "roots of one-word blocks made in a period"
let large : int ref = count "large" 20 "roots of 512-word arrays made in a period"

let values : int ref =
  count "values" 25_000 "plain values made in a period; the published form's default is 10000"

let small_kept : float ref =
  Options.share "small_kept" ~default:0.2 "small roots that outlive their period"

let values_kept : float ref =
  Options.share "values_kept" ~default:0.1 "plain values that outlive their period"

let root_survival : float ref =
  Options.share "root_survival" ~default:0.99 "kept roots that survive each period"

let value_survival : float ref =
  Options.share "value_survival" ~default:0.5 "kept values that survive each period"

let large_words : int = 512
