import Games.Golden
import Games.Grundy
import Games.NimSum
import Games.Outcomes
import Games.Parts
import Games.Remoteness
