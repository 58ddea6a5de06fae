import Automata.Adders
