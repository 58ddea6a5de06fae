import Automata.Arithmetic

/-!
# The adders

Each is a guess for `x + y = z`, with a track for each in that order.
-/

namespace Automata

def binaryAdder : Table := table% "
lsd_2 lsd_2 lsd_2
0 1
0 0 0 -> 0
1 1 0 -> 1
1 0 1 -> 0
0 1 1 -> 0
1 0
1 0 0 -> 1
0 1 0 -> 1
0 0 1 -> 0
1 1 1 -> 1
"

instance : Adder .binary := .ofGuess binaryAdder (by automata .binary)

def zeckendorfAdder : Table := table% "
lsd_fib lsd_fib lsd_fib
0 1
0 0 0 -> 1
1 0 0 -> 2
0 1 0 -> 3
1 1 0 -> 4
0 0 1 -> 5
1 0 1 -> 6
0 1 1 -> 7
1 1 1 -> 8
1 1
0 0 0 -> 1
1 0 0 -> 9
0 1 0 -> 10
0 0 1 -> 11
1 0 1 -> 6
0 1 1 -> 7
1 1 1 -> 8
2 0
0 0 0 -> 12
0 1 0 -> 13
0 0 1 -> 14
3 0
0 0 0 -> 12
1 0 0 -> 15
0 0 1 -> 14
4 0
0 0 0 -> 16
0 0 1 -> 17
5 0
0 0 0 -> 14
1 0 0 -> 12
0 1 0 -> 12
1 1 0 -> 4
6 1
0 0 0 -> 1
0 1 0 -> 10
7 1
0 0 0 -> 1
1 0 0 -> 9
8 0
0 0 0 -> 12
9 0
0 0 0 -> 12
0 1 0 -> 13
10 0
0 0 0 -> 12
1 0 0 -> 15
11 0
0 0 0 -> 14
12 0
0 0 1 -> 14
13 0
0 0 0 -> 16
0 0 1 -> 17
1 0 1 -> 9
14 0
1 0 0 -> 12
0 1 0 -> 12
1 1 0 -> 4
15 0
0 0 0 -> 16
0 0 1 -> 17
0 1 1 -> 10
16 0
0 0 0 -> 12
1 0 0 -> 15
0 1 0 -> 13
1 1 0 -> 18
1 1 1 -> 19
17 1
0 0 0 -> 1
1 0 0 -> 9
0 1 0 -> 10
18 0
0 0 0 -> 20
19 0
0 0 0 -> 16
20 0
0 0 0 -> 16
0 0 1 -> 17
1 0 1 -> 9
0 1 1 -> 10
"

instance : Adder .zeckendorf := .ofGuess zeckendorfAdder (by automata .zeckendorf)

end Automata
