# Moyo's own small suite: `moyo compare basics --type tactics`, or territory, or move.
#
# The answers are model-labelled. The 9x9 positions come from Moyo's games against itself. One is
# here only if Moyo's own reader and GNU Go 3.8 agree on its answer, for every first move, so it
# favours both: it is for trying things out, not for ranking strong implementations.
# The 7x7 positions are composed. X is Black and O is White.

# Capture and escape

# . . . . . . O O .
# . . X X O O X X .
# . . X O O X . . .
# . . . X O X X X .
# . . . X X . . X .
# . . X X O X X O .
# X X X X O O O O .
# O O X O O . . . .
# . O O . . . . . .
boardsize 9
gogui-setup b C2 b A3 b B3 b C3 b D3 b C4 b D4 b F4 b G4 b D5 b E5 b H5 b D6 b F6 b G6 b H6 b C7 b F7 b C8 b D8 b G8 b H8 w B1 w C1 w A2 w B2 w D2 w E2 w E3 w F3 w G3 w H3 w E4 w H4 w E6 w D7 w E7 w E8 w F8 w G9 w H9
1 defend E6
#? [0]

# . . . . . . . . .
# . . X X O . . . .
# . . X O O . . . .
# . . . X O X X X .
# . . . X X . . X .
# . . . X O X X O .
# . X O X O O O O .
# . O X O O . . . .
# . . . . . . . . .
boardsize 9
gogui-setup b C2 b B3 b D3 b D4 b F4 b G4 b D5 b E5 b H5 b D6 b F6 b G6 b H6 b C7 b C8 b D8 w B2 w D2 w E2 w C3 w E3 w F3 w G3 w H3 w E4 w H4 w E6 w D7 w E7 w E8
2 attack B3
#? [0]

# . . . . . . . . .
# . . . . . . . . .
# . . . . O . . . .
# . . . . O X X X .
# . . . X X . . X .
# . . . X O X X O .
# . . . . . O O . .
# . . . . . . . . .
# . . . . . . . . .
boardsize 9
gogui-setup b D4 b F4 b G4 b D5 b E5 b H5 b F6 b G6 b H6 w F3 w G3 w E4 w H4 w E6 w E7
3 attack F4
#? [0]

# . . . . . . . . .
# . . X X O . . . .
# . . X O O . . . .
# . . . X O X X X .
# . . . X X . . X .
# . . X X O X X O .
# . X . X O O O O .
# . O X O O . . . .
# . . . . . . . . .
boardsize 9
gogui-setup b C2 b B3 b D3 b C4 b D4 b F4 b G4 b D5 b E5 b H5 b D6 b F6 b G6 b H6 b C7 b C8 b D8 w B2 w D2 w E2 w E3 w F3 w G3 w H3 w E4 w H4 w E6 w D7 w E7 w E8
4 attack C2
#? [0]

# . X . . . . . . .
# . O X X X O X . .
# . X O O X O . . .
# . O O . O X X . .
# . . . O O X . . .
# . . O O X X . . .
# . . O X O . . . .
# . . . X O . X . .
# . . . . . . . . .
boardsize 9
gogui-setup b D2 b G2 b D3 b E4 b F4 b F5 b F6 b G6 b B7 b E7 b C8 b D8 b E8 b G8 b B9 w E2 w C3 w E3 w C4 w D4 w D5 w E5 w B6 w C6 w E6 w C7 w D7 w F7 w B8 w F8
5 defend F7
#? [0]

# . . . . . . . . .
# . . . . . . . . .
# . . . . . O . . .
# . . . . O X X . .
# . . . . O X . . .
# . . . O X X . . .
# . . O X O . . . .
# . . . . . . . . .
# . . . . . . . . .
boardsize 9
gogui-setup b D3 b E4 b F4 b F5 b F6 b G6 w C3 w E3 w D4 w E5 w E6 w F7
6 attack D4
#? [0]

# . . . . . . . . .
# . O X X X O . . .
# . . O O X O . . .
# . . . X O X X . .
# . . . O O X . . .
# . . O O X X . . .
# . . O X O . . . .
# . . . X . . . . .
# . . . . . . . . .
boardsize 9
gogui-setup b D2 b D3 b E4 b F4 b F5 b D6 b F6 b G6 b E7 b C8 b D8 b E8 w C3 w E3 w C4 w D4 w D5 w E5 w E6 w C7 w D7 w F7 w B8 w F8
7 attack C7
#? [0]

# . X . . . . . . .
# O O X X X O X . .
# . X O O X O O . .
# . O O . O X X . .
# . . . O O X . . .
# . . O O X X . . .
# . . O X O X . . .
# . . . X O X X . .
# . . . O O X . . .
boardsize 9
gogui-setup b F1 b D2 b F2 b G2 b D3 b F3 b E4 b F4 b F5 b F6 b G6 b B7 b E7 b C8 b D8 b E8 b G8 b B9 w D1 w E1 w E2 w C3 w E3 w C4 w D4 w D5 w E5 w B6 w C6 w E6 w C7 w D7 w F7 w G7 w A8 w B8 w F8
8 attack A8
#? [0]

# . O . . . . . O .
# X X O . . . O . O
# . X O O O O O . O
# X O X . X X X O .
# X . X X X O O O .
# . X X O X X . . .
# . X O O O X X . .
# X O . O O O X . .
# . O X X . . O X .
boardsize 9
gogui-setup b C1 b D1 b H1 b A2 b G2 b B3 b F3 b G3 b B4 b C4 b E4 b F4 b A5 b C5 b D5 b E5 b A6 b C6 b E6 b F6 b G6 b B7 b A8 b B8 w B1 w G1 w B2 w D2 w E2 w F2 w C3 w D3 w E3 w D4 w F5 w G5 w H5 w B6 w H6 w C7 w D7 w E7 w F7 w G7 w J7 w C8 w G8 w J8 w B9 w H9
9 defend C1
#? [0]

# . O . . . . . O .
# X X O . . . O . O
# . X O O O O O . O
# X O X . X X X O O
# X . X X X O O O X
# . X X O X X . O X
# . X O O O X X X X
# X O O O O O X O .
# . O X X . . O . O
boardsize 9
gogui-setup b C1 b D1 b A2 b G2 b B3 b F3 b G3 b H3 b J3 b B4 b C4 b E4 b F4 b J4 b A5 b C5 b D5 b E5 b J5 b A6 b C6 b E6 b F6 b G6 b B7 b A8 b B8 w B1 w G1 w J1 w B2 w C2 w D2 w E2 w F2 w H2 w C3 w D3 w E3 w D4 w H4 w F5 w G5 w H5 w B6 w H6 w J6 w C7 w D7 w E7 w F7 w G7 w J7 w C8 w G8 w J8 w B9 w H9
10 defend H2
#? [0]

# . O . . . . . O .
# X X O . . . O . O
# . X O O O O O . O
# X O X . X X X O .
# X . X X X O O O .
# . X X O X X . . .
# . X O O O X X X X
# X O O O O O X O .
# . O X X . . O . O
boardsize 9
gogui-setup b C1 b D1 b A2 b G2 b B3 b F3 b G3 b H3 b J3 b B4 b C4 b E4 b F4 b A5 b C5 b D5 b E5 b A6 b C6 b E6 b F6 b G6 b B7 b A8 b B8 w B1 w G1 w J1 w B2 w C2 w D2 w E2 w F2 w H2 w C3 w D3 w E3 w D4 w F5 w G5 w H5 w B6 w H6 w C7 w D7 w E7 w F7 w G7 w J7 w C8 w G8 w J8 w B9 w H9
11 defend G1
#? [0]

# . . X . . . O . .
# . X . X O O X O .
# . X X O O X . X .
# X . X X O O X X .
# . X O O O X O O X
# O O O X X X O O .
# . X X O . . X O .
# . . . X . . X O O
# . . . . . . . X .
boardsize 9
gogui-setup b H1 b D2 b G2 b B3 b C3 b G3 b D4 b E4 b F4 b B5 b F5 b J5 b A6 b C6 b D6 b G6 b H6 b B7 b C7 b F7 b H7 b B8 b D8 b G8 b C9 w H2 w J2 w D3 w H3 w A4 w B4 w C4 w G4 w H4 w C5 w D5 w E5 w G5 w H5 w E6 w F6 w D7 w E7 w E8 w F8 w H8 w G9
12 defend G6
#? [0]

# . . . . . . . . .
# . . . . . . . . .
# X O X . X . . . .
# . X O O . . . . .
# O X X O X . . . .
# . O O X X . . . .
# . . O . . . . . .
# . . . . . . . . .
# . . . . . . . . .
boardsize 9
gogui-setup b D4 b E4 b B5 b C5 b E5 b B6 b A7 b C7 b E7 w C3 w B4 w C4 w A5 w D5 w C6 w D6 w B7
13 attack D5
#? [1 B8]

# . . . . . . . . .
# . . . . . . . . .
# X O X . X . . . .
# O . O O X . . . .
# O . . O X . . . .
# . O O X X . . . .
# . . O . . . . . .
# . . . . O . . . .
# . . . . . . . . .
boardsize 9
gogui-setup b D4 b E4 b E5 b E6 b A7 b C7 b E7 w E2 w C3 w B4 w C4 w A5 w D5 w A6 w C6 w D6 w B7
14 attack C7
#? [1 D7]

# . . . . . . . . .
# . . . . . . . . .
# . . X X X . . . .
# . O O O X . . . .
# . X . X O . . . .
# . . X . O . . . .
# . X O O . . . . .
# . O . . . . . . .
# . . . . . . . . .
boardsize 9
gogui-setup b B3 b C4 b B5 b D5 b E6 b C7 b D7 b E7 w B2 w C3 w D3 w E4 w E5 w B6 w C6 w D6
15 defend D5
#? [1 (B4|C5|A6|B7)]

# . . . . X . O O .
# . X X O O O O X O
# . O X O O X X X X
# O O O X O O . X .
# O X X X X X X X .
# X . . . . . . O .
# . X O O . . O O .
# X . X O O . O X X
# . X X X O . O X .
boardsize 9
gogui-setup b B1 b C1 b D1 b H1 b A2 b C2 b H2 b J2 b B3 b A4 b B5 b C5 b D5 b E5 b F5 b G5 b H5 b D6 b H6 b C7 b F7 b G7 b H7 b J7 b B8 b C8 b H8 b E9 w E1 w G1 w D2 w E2 w G2 w C3 w D3 w G3 w H3 w H4 w A5 w A6 w B6 w C6 w E6 w F6 w B7 w D7 w E7 w D8 w E8 w F8 w G8 w J8 w G9 w H9
16 defend E9
#? [1 D9]

# . . . . . X X O .
# . . . . . . X O .
# . . . . X X O O .
# . X X X O O . . O
# . O O . X X O O .
# . . X O X O X O .
# . . X X O O . . .
# . X X O O . . . .
# . X O O . . . . .
boardsize 9
gogui-setup b B1 b B2 b C2 b C3 b D3 b C4 b E4 b G4 b E5 b F5 b B6 b C6 b D6 b E7 b F7 b G8 b F9 b G9 w C1 w D1 w D2 w E2 w E3 w F3 w D4 w F4 w H4 w B5 w C5 w G5 w H5 w E6 w F6 w J6 w G7 w H7 w H8 w H9
17 defend B5
#? [1 D5]

# . . . . . . . . .
# . . . . . . . . .
# . . . . . . O . .
# . X X X . . X X .
# . O O . X X O O .
# . . X O X O X O .
# . . . X O O . . .
# . . . O . . . . .
# . . . . . . . . .
boardsize 9
gogui-setup b D3 b C4 b E4 b G4 b E5 b F5 b B6 b C6 b D6 b G6 b H6 w D2 w E3 w F3 w D4 w F4 w H4 w B5 w C5 w G5 w H5 w G7
18 attack C4
#? [1 C3]

# . . . . . . . . .
# . O X O O . . . .
# . . X X O . . . O
# . X O O O O O O .
# . . X O X X O . O
# . X X X . X X O O
# . X O O O O X X O
# X X X O X X X . X
# . X O O . . . . .
boardsize 9
gogui-setup b B1 b A2 b B2 b C2 b E2 b F2 b G2 b J2 b B3 b G3 b H3 b B4 b C4 b D4 b F4 b G4 b C5 b E5 b F5 b B6 b C7 b D7 b C8 w C1 w D1 w D2 w C3 w D3 w E3 w F3 w J3 w H4 w J4 w D5 w G5 w J5 w C6 w D6 w E6 w F6 w G6 w H6 w E7 w J7 w B8 w D8 w E8
19 defend C7
#? [1 B7]

# . . . . . . . . .
# . . X O . . . . .
# . . X X O . . . .
# . . . . O O O . .
# . . X O X X O . .
# . . . X . . X O .
# . . O . O . X X .
# . . . O X X . . .
# . . . . . . . . .
boardsize 9
gogui-setup b E2 b F2 b G3 b H3 b D4 b G4 b C5 b E5 b F5 b C7 b D7 b C8 w D2 w C3 w E3 w H4 w D5 w G5 w E6 w F6 w G6 w E7 w D8
20 attack E3
#? [1 D3]

# . . . . . . . . .
# . . . . . . . . .
# O O O X X X . . .
# X X X . X . X . .
# . . . X X X X . .
# X . X O . X O . .
# O X X O . O O . .
# . . . . . . . . .
# . . . . . . . . .
boardsize 9
gogui-setup b B3 b C3 b A4 b C4 b F4 b D5 b E5 b F5 b G5 b A6 b B6 b C6 b E6 b G6 b D7 b E7 b F7 w A3 w D3 w F3 w G3 w D4 w G4 w A7 w B7 w C7
21 attack D3
#? [1 E3]

# . . . . . . . . .
# . . . O . . . . .
# O O O X X X . . .
# X X X . X . X . .
# . . . X X X X . .
# X . X O O X O . .
# O X X O X O O . .
# . . . O X . . . .
# . . . . . . . . .
boardsize 9
gogui-setup b E2 b B3 b C3 b E3 b A4 b C4 b F4 b D5 b E5 b F5 b G5 b A6 b B6 b C6 b E6 b G6 b D7 b E7 b F7 w D2 w A3 w D3 w F3 w G3 w D4 w E4 w G4 w A7 w B7 w C7 w D8
22 defend E2
#? [1 (D1|E1|C2|F2)]

# . . X . . . . . .
# . O X O . . . . .
# . . O X X . . . .
# . . . . . X . . .
# . O O O X O X . .
# . X X X X O X . .
# . X O O O O X . .
# X O . . . O X . .
# . O . . . . . . .
boardsize 9
gogui-setup b A2 b G2 b B3 b G3 b B4 b C4 b D4 b E4 b G4 b E5 b G5 b F6 b D7 b E7 b C8 b C9 w B1 w B2 w F2 w C3 w D3 w E3 w F3 w F4 w B5 w C5 w D5 w F5 w C7 w B8 w D8
23 attack B8
#? [1 B7]

# . . . . . . . . .
# . . . . . . . . .
# . . O . X . . . .
# . . . . . X . . .
# . O O O X O X . .
# . X X X . O X . .
# . . O O O . X . .
# . . . . . . . . .
# . . . . . . . . .
boardsize 9
gogui-setup b G3 b B4 b C4 b D4 b G4 b E5 b G5 b F6 b E7 w C3 w D3 w E3 w F4 w B5 w C5 w D5 w F5 w C7
24 defend B4
#? [1 (B2|B3|E4)]

# . O X . . . . . .
# . O X O . . . . .
# . . O X X . . . .
# . . X . . X . . .
# . O O O X O X . .
# . X X X X O X . .
# . X O O O O X . .
# X O . . . O X . .
# . O . . . . . . .
boardsize 9
gogui-setup b A2 b G2 b B3 b G3 b B4 b C4 b D4 b E4 b G4 b E5 b G5 b C6 b F6 b D7 b E7 b C8 b C9 w B1 w B2 w F2 w C3 w D3 w E3 w F3 w F4 w B5 w C5 w D5 w F5 w C7 w B8 w D8 w B9
25 attack D8
#? [1 B7]

# O . O O O O O X .
# O O O O X O O O X
# . . O O X X X X X
# O O O . X . X X O
# X O O O X X O O O
# X X O X X O X . .
# X X X X O . O X .
# . . . X O O O X .
# . . . . . . . O .
boardsize 9
gogui-setup b D2 b H2 b A3 b B3 b C3 b D3 b H3 b A4 b B4 b D4 b E4 b G4 b A5 b E5 b F5 b E6 b G6 b H6 b E7 b F7 b G7 b H7 b J7 b E8 b J8 b H9 w H1 w E2 w F2 w G2 w E3 w G3 w C4 w F4 w B5 w C5 w D5 w G5 w H5 w J5 w A6 w B6 w C6 w J6 w C7 w D7 w A8 w B8 w C8 w D8 w F8 w G8 w H8 w A9 w C9 w D9 w E9 w F9 w G9
26 attack H2
#? [1 H4]

# . . . O X . X X .
# . . O . O X X O .
# . . O . O X O O .
# . . O O X X O . .
# . . O X X X O . .
# . . X O O O X X .
# . . X X . O O X .
# . . . . . X O X .
# . . . . . X O . .
boardsize 9
gogui-setup b F1 b F2 b H2 b C3 b D3 b H3 b C4 b G4 b H4 b D5 b E5 b F5 b E6 b F6 b F7 b F8 b G8 b E9 b G9 b H9 w G1 w G2 w F3 w G3 w D4 w E4 w F4 w C5 w G5 w C6 w D6 w G6 w C7 w E7 w G7 w H7 w C8 w E8 w H8 w D9
27 defend F1
#? [1 (H1|E2|E3)]

# . . . . . . . . .
# . . . . . . . O .
# . . . X O . O . O
# . . X O . . O O .
# . . . . X X X X O
# . X X X O . X O .
# . X O O O O X O .
# X O O O X O X O .
# . X X . X . X . .
boardsize 9
gogui-setup b B1 b C1 b E1 b G1 b A2 b E2 b G2 b B3 b G3 b B4 b C4 b D4 b G4 b E5 b F5 b G5 b H5 b C6 b D7 w B2 w C2 w D2 w F2 w H2 w C3 w D3 w E3 w F3 w H3 w E4 w H4 w J5 w D6 w G6 w H6 w E7 w G7 w J7 w H8
28 defend D6
#? [1 (E6|C7|D8)]

# . . . . . . . . .
# . . . . . . . O .
# . . . . O . O X .
# . . . . . . O O X
# . . . . X X X X .
# . X X X O . . . .
# . X O O O O X O .
# X O . O X O X . .
# . . . . . . . . .
boardsize 9
gogui-setup b A2 b E2 b G2 b B3 b G3 b B4 b C4 b D4 b E5 b F5 b G5 b H5 b J6 b H7 w B2 w D2 w F2 w C3 w D3 w E3 w F3 w H3 w E4 w G6 w H6 w E7 w G7 w H8
29 defend H3
#? [1 H2]

# . . . . . . . . .
# . . . . . . . O .
# . . . . O . O . O
# . . . . . . O O X
# . . . . X X X X .
# . X X X O . X . .
# . X O O O O X O .
# X O O O X O X O .
# . X X . . . X . .
boardsize 9
gogui-setup b B1 b C1 b G1 b A2 b E2 b G2 b B3 b G3 b B4 b C4 b D4 b G4 b E5 b F5 b G5 b H5 b J6 w B2 w C2 w D2 w F2 w H2 w C3 w D3 w E3 w F3 w H3 w E4 w G6 w H6 w E7 w G7 w J7 w H8
30 defend B1
#? [1 (A1|A3)]

# . . . . . . . . .
# . . . . . . . O .
# . . . . O . O X .
# . . . . . . O O X
# . . . . X X X X .
# . X X X O . . . .
# . X O O O O . O .
# X O . . X . X . .
# . . . . . . . . .
boardsize 9
gogui-setup b A2 b E2 b G2 b B3 b B4 b C4 b D4 b E5 b F5 b G5 b H5 b J6 b H7 w B2 w C3 w D3 w E3 w F3 w H3 w E4 w G6 w H6 w E7 w G7 w H8
31 attack E2
#? [1 F2]

# . . . . . . . . .
# . . . . . . . . .
# . . X O O . . . .
# . . X X . O . . .
# . . . X O . . . .
# . . . X X O . . .
# . . . . O X O . .
# . . . . . X O . .
# . . . . . . . . .
boardsize 9
gogui-setup b F2 b F3 b D4 b E4 b D5 b C6 b D6 b C7 w G2 w E3 w G3 w F4 w E5 w F6 w D7 w E7
32 attack E3
#? [1 E2]

# . . . . . . . . .
# . X O . . O X X .
# O O . O O O X O X
# X X O O O X X O .
# . X X X X O O O .
# . . . . . X X O .
# . . . . . . X X O
# . . . . . . X O .
# . . . . . . . . O
boardsize 9
gogui-setup b G2 b G3 b H3 b F4 b G4 b B5 b C5 b D5 b E5 b A6 b B6 b F6 b G6 b G7 b J7 b B8 b G8 b H8 w J1 w H2 w J3 w H4 w F5 w G5 w H5 w C6 w D6 w E6 w H6 w A7 w B7 w D7 w E7 w F7 w H7 w C8 w F8
33 defend J7
#? [1 (J4|J6|J8)]

# . X . O . . . . .
# X O O X O O . O .
# . X X . X O . X .
# . . X X X O . . .
# . X X O O X X . .
# . X O . O . . . .
# . O O . X O . X .
# . . . . O . . . .
# . . . . . . . . .
boardsize 9
gogui-setup b E3 b H3 b B4 b B5 b C5 b F5 b G5 b C6 b D6 b E6 b B7 b C7 b E7 b H7 b A8 b D8 b B9 w E2 w B3 w C3 w F3 w C4 w E4 w D5 w E5 w F6 w F7 w B8 w C8 w E8 w F8 w H8 w D9
34 attack H7
#? [1 H6]

# . . . . . . . . .
# . . . . . . . . .
# . O O O O X . . .
# . O X X O . X X .
# . X . X . O X . X
# . . X . X O O X .
# . X X X O . O X .
# O X O X O . X O .
# . O O O . . . . .
boardsize 9
gogui-setup b B2 b D2 b G2 b B3 b C3 b D3 b H3 b C4 b E4 b H4 b B5 b D5 b G5 b J5 b C6 b D6 b G6 b H6 b F7 w B1 w C1 w D1 w A2 w C2 w E2 w H2 w E3 w G3 w F4 w G4 w F5 w B6 w E6 w B7 w C7 w D7 w E7
35 defend G2
#? [1 (G1|H1|J2)]

# . . . . . . . . .
# . . . . . . . . .
# . X X X X X . O .
# O O O X O O . . .
# O X O O . . . . .
# X X X O . O . . .
# X X X O . . . . .
# . X X X O . O . .
# O O . . . . . . .
boardsize 9
gogui-setup b B2 b C2 b D2 b A3 b B3 b C3 b A4 b B4 b C4 b B5 b D6 b B7 b C7 b D7 b E7 b F7 w A1 w B1 w E2 w G2 w D3 w D4 w F4 w A5 w C5 w D5 w A6 w B6 w C6 w E6 w F6 w H7
36 defend A1
#? [1 D1]

# . . . . . . . X X
# . . . . . . . X O
# X X X X X X X O .
# O O O X O O O O .
# O X O O . . . . .
# X X X O . O . . .
# X X X O . . . . .
# . X X X O O O . .
# O O . O X . . . .
boardsize 9
gogui-setup b E1 b B2 b C2 b D2 b A3 b B3 b C3 b A4 b B4 b C4 b B5 b D6 b A7 b B7 b C7 b D7 b E7 b F7 b G7 b H8 b H9 b J9 w A1 w B1 w D1 w E2 w F2 w G2 w D3 w D4 w F4 w A5 w C5 w D5 w A6 w B6 w C6 w E6 w F6 w G6 w H6 w H7 w J8
37 attack H8
#? [1 G8]

# Counting, with dead stones still on the board

# . X . . . X . . .
# . . X X X O X X .
# X X O O X O O O X
# O O O . O X X O .
# . . . O O X . X .
# . . O O X X . . .
# . . O . O X . . .
# . . O . O X X . .
# . . . O O X . . .
boardsize 9
komi 6.5
gogui-setup b F1 b F2 b G2 b F3 b E4 b F4 b F5 b H5 b F6 b G6 b A7 b B7 b E7 b J7 b C8 b D8 b E8 b G8 b H8 b B9 b F9 w D1 w E1 w C2 w E2 w C3 w E3 w C4 w D4 w D5 w E5 w A6 w B6 w C6 w E6 w H6 w C7 w D7 w F7 w G7 w H7 w F8
38 final_score
#? [B\+12.5]

# X X X X . . . . .
# O X O X X . . . .
# O O O O X . O X .
# O . O O X X X X .
# O . . O X O O X X
# . O O X X X O X O
# . . O X O X O O O
# . . . O O O . O O
# . . . . . O O . O
boardsize 9
komi 6.5
gogui-setup b D3 b F3 b D4 b E4 b F4 b H4 b E5 b H5 b J5 b E6 b F6 b G6 b H6 b E7 b H7 b B8 b D8 b E8 b A9 b B9 b C9 b D9 w F1 w G1 w J1 w D2 w E2 w F2 w H2 w J2 w C3 w E3 w G3 w H3 w J3 w B4 w C4 w G4 w J4 w A5 w D5 w F5 w G5 w A6 w C6 w D6 w A7 w B7 w C7 w D7 w G7 w A8 w C8
39 final_score
#? [W\+8.5]

# . . . . . . . . .
# . . . . . . X . .
# X X X X X X . X .
# X O O O X O X . O
# O . O . O O O X .
# . O . O O O X X X
# . X O O . O O X .
# . O . X X O X . X
# . . O O O X X X .
boardsize 9
komi 6.5
gogui-setup b F1 b G1 b H1 b D2 b E2 b G2 b J2 b B3 b H3 b G4 b H4 b J4 b H5 b A6 b E6 b G6 b A7 b B7 b C7 b D7 b E7 b F7 b H7 b G8 w C1 w D1 w E1 w B2 w F2 w C3 w D3 w F3 w G3 w B4 w D4 w E4 w F4 w A5 w C5 w E5 w F5 w G5 w B6 w C6 w D6 w F6 w J6
40 final_score
#? [B\+3.5]

# . O . . . . . . .
# O X X X . X . . .
# . O X . X O X . .
# O O O X O O X . .
# . O X X X O O X .
# . O X . O X O O X
# . O X . . X O . .
# O X X . . X X O .
# . . . . . . . O .
boardsize 9
komi 6.5
gogui-setup b B2 b C2 b F2 b G2 b C3 b F3 b C4 b F4 b J4 b C5 b D5 b E5 b H5 b D6 b G6 b C7 b E7 b G7 b B8 b C8 b D8 b F8 w H1 w A2 w H2 w B3 w G3 w B4 w E4 w G4 w H4 w B5 w F5 w G5 w A6 w B6 w C6 w E6 w F6 w B7 w F7 w A8 w B9
41 final_score
#? [B\+73.5]

# X X X . . . . . .
# O X X X . . . . X
# O O O X X . . X .
# . . . O X . . X .
# . O . O X . . X .
# . . . O X X . X .
# . . X X O X X X X
# . . O O O X O O X
# . . . . O O O O X
boardsize 9
komi 6.5
gogui-setup b J1 b F2 b J2 b C3 b D3 b F3 b G3 b H3 b J3 b E4 b F4 b H4 b E5 b H5 b E6 b H6 b D7 b E7 b H7 b B8 b C8 b D8 b J8 b A9 b B9 b C9 w E1 w F1 w G1 w H1 w C2 w D2 w E2 w G2 w H2 w E3 w D4 w B5 w D5 w D6 w A7 w B7 w C7 w A8
42 final_score
#? [W\+5.5]

# . . O O . O O O .
# . . O . . . O O O
# . . O . O O O X O
# . . O . O O X X X
# . X X O X O X . .
# X . O O X X . . .
# O O O X . . X . .
# O X X X . . . . .
# O X . . . . . . .
boardsize 9
komi 6.5
gogui-setup b B1 b B2 b C2 b D2 b D3 b G3 b A4 b E4 b F4 b B5 b C5 b E5 b G5 b G6 b H6 b J6 b H7 w A1 w A2 w A3 w B3 w C3 w C4 w D4 w D5 w F5 w C6 w E6 w F6 w C7 w E7 w F7 w G7 w J7 w C8 w G8 w H8 w J8 w C9 w D9 w F9 w G9 w H9
43 final_score
#? [W\+8.5]

# Vital points that decide the game, and unconditional life
kgs-rules chinese

# . . . O X . X
# O O O O X X .
# O O O O X . X
# X X X X X X X
# X X X X X X X
# O O O O O O O
# . O . O . O .
boardsize 7
komi 0.5
gogui-setup b A3 b B3 b C3 b D3 b E3 b F3 b G3 b A4 b B4 b C4 b D4 b E4 b F4 b G4 b E5 b G5 b E6 b F6 b E7 b G7 w B1 w D1 w F1 w A2 w B2 w C2 w D2 w E2 w F2 w G2 w A5 w B5 w C5 w D5 w A6 w B6 w C6 w D6 w D7
44 reg_genmove black
#? [B7]
45 reg_genmove white
#? [B7]
46 unconditional_status A5
#? [undecided]
47 unconditional_status A2
#? [alive]

# . . O O X . X
# . O O O X X .
# O O O O X . X
# X X X X X X X
# X X X X X X X
# O O O O O O O
# . O . O . O .
boardsize 7
komi 0.5
gogui-setup b A3 b B3 b C3 b D3 b E3 b F3 b G3 b A4 b B4 b C4 b D4 b E4 b F4 b G4 b E5 b G5 b E6 b F6 b E7 b G7 w B1 w D1 w F1 w A2 w B2 w C2 w D2 w E2 w F2 w G2 w A5 w B5 w C5 w D5 w B6 w C6 w D6 w C7 w D7
48 reg_genmove black
#? [A7]
49 reg_genmove white
#? [A7]
50 unconditional_status G6
#? [black_territory]
51 unconditional_status A1
#? [white_territory]

# . . . O X . X
# O . O O X X .
# O O O O X . X
# X X X X X X X
# X X X X X X X
# O O O O O O O
# . O . O . O .
boardsize 7
komi 0.5
gogui-setup b A3 b B3 b C3 b D3 b E3 b F3 b G3 b A4 b B4 b C4 b D4 b E4 b F4 b G4 b E5 b G5 b E6 b F6 b E7 b G7 w B1 w D1 w F1 w A2 w B2 w C2 w D2 w E2 w F2 w G2 w A5 w B5 w C5 w D5 w A6 w C6 w D6 w D7
52 reg_genmove black
#? [B7]
53 reg_genmove white
#? [B7]
54 unconditional_status A4
#? [alive]
55 unconditional_status B7
#? [undecided]

# . . . O X . X
# . . O O X X .
# O O O O X . X
# X X X X X X X
# X X X X X X X
# O O O O O O O
# . O . O . O .
boardsize 7
komi 0.5
gogui-setup b A3 b B3 b C3 b D3 b E3 b F3 b G3 b A4 b B4 b C4 b D4 b E4 b F4 b G4 b E5 b G5 b E6 b F6 b E7 b G7 w B1 w D1 w F1 w A2 w B2 w C2 w D2 w E2 w F2 w G2 w A5 w B5 w C5 w D5 w C6 w D6 w D7
56 reg_genmove black
#? [B7]

# The bulky five.
# O O O O . . . . .
# X X X O O . . . .
# . . X X O . . . .
# . . . X O . . . .
boardsize 9
gogui-setup b D1 b C2 b D2 b A3 b B3 b C3 w E1 w E2 w D3 w E3 w A4 w B4 w C4 w D4
57 eval_eye A1
#? [1 2 B1 B1]
58 owl_attack A3
#? [1 B1]
59 owl_defend A3
#? [1 B1]
60 owl_does_attack A1 A3
#? [0]

# A seki.
# O O O O O O O . .
# X X X X X X O . .
# . O O O . X O . .
boardsize 9
gogui-setup b F1 b A2 b B2 b C2 b D2 b E2 b F2 w B1 w C1 w D1 w G1 w G2 w A3 w B3 w C3 w D3 w E3 w F3 w G3
61 eval_eye A1
#? [2 2]
62 owl_attack A2
#? [0]
63 fate A2
#? [seki .*]

# Four bent round the corner: the attacker gets a ko.
# O O O . . . . . .
# X X O O O . . . .
# . X X X O . . . .
# . . . X O . . . .
boardsize 9
gogui-setup b D1 b B2 b C2 b D2 b A3 b B3 w E1 w E2 w C3 w D3 w E3 w A4 w B4 w C4
64 owl_attack A3
#? [2 B1]
65 owl_defend A3
#? [1 B1]

# Capturing races

# . X . X O O .
# X X X X O . O
# X X X X O O O
# . . O O X . .
# O O O O X X X
# O O O O X X X
# O O O O X X X
boardsize 7
gogui-setup b E1 b F1 b G1 b E2 b F2 b G2 b E3 b F3 b G3 b E4 b A5 b B5 b C5 b D5 b A6 b B6 b C6 b D6 b B7 b D7 w A1 w B1 w C1 w D1 w A2 w B2 w C2 w D2 w A3 w B3 w C3 w D3 w C4 w D4 w E5 w F5 w G5 w E6 w G6 w E7 w F7
66 analyze_semeai D1 E1
#? [1 1 (F4|G4)]
67 analyze_semeai E1 D1
#? [1 1 (A4|B4)]

# . X . X O O .
# X X X X O . O
# X X X X O O O
# O O O O X X .
# O O O . X X X
# O O O . X X X
# . O O O X X X
boardsize 7
gogui-setup b E1 b F1 b G1 b E2 b F2 b G2 b E3 b F3 b G3 b E4 b F4 b A5 b B5 b C5 b D5 b A6 b B6 b C6 b D6 b B7 b D7 w B1 w C1 w D1 w A2 w B2 w C2 w A3 w B3 w C3 w A4 w B4 w C4 w D4 w E5 w F5 w G5 w E6 w G6 w E7 w F7
68 analyze_semeai D1 E1
#? [1 1 (PASS|G4)]
69 analyze_semeai E1 D1
#? [0 0 PASS]
