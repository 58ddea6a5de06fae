//! The quantifier *how many*. No automaton holds a count, but one can hold a count that is cut off,
//! or its remainder: the subset construction then keeps how many paths reach each state.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashMap;

use super::{Automaton, DEAD, Letter, Logic, START, State, Track};
use crate::Result;

/// What is kept of a count: all of it below `cap`, and from there on its remainder by `modulus`.
/// The modulus is at least 1, and for automata to count, so is the cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Precision {
    pub cap: u32,
    pub modulus: u32,
}

impl Precision {
    /// The least count that it cannot tell from `count`. Sums and products respect this.
    pub fn reduced(self, count: u32) -> u32 {
        (count.checked_sub(self.cap)).map_or(count, |excess| self.cap + excess % self.modulus)
    }
}

/// The tuples that have one count, where `None` is infinitely many.
pub(crate) struct Counted {
    pub count: Option<u32>,
    pub tuples: Automaton,
}

/// How many paths reach each state, for those that any does.
type Paths = BTreeMap<State, u32>;

impl Logic<'_> {
    /// Every tuple, by how many numbers on `track` extend it to a tuple of `a`.
    pub fn count(&self, track: Track, a: &Automaton, precision: Precision) -> Result<Vec<Counted>> {
        let place = a.tracks.binary_search(&track).expect("it reads that track");
        let (dropped, endings) = (1 << place, endings(a, 1 << place, precision));
        let tracks = [&a.tracks[..place], &a.tracks[place + 1..]].concat();
        let letters = 1 << tracks.len();

        let mut found = vec![Paths::from([(START, 1)])];
        let mut numbers: HashMap<Paths, usize> = HashMap::from([(found[0].clone(), 0)]);
        let (mut next, mut counts, mut held) = (Vec::new(), Vec::new(), 0);
        while let Some(paths) = found.get(counts.len()).cloned() {
            self.admit(a, found.len(), held)?;
            counts.push(paths.iter().try_fold(0, |sum, (&state, ways)| {
                Some(precision.reduced(sum + ways * endings[state as usize]?))
            }));
            for letter in 0..letters {
                let with_zero = (letter & !(dropped - 1)) << 1 | letter & (dropped - 1);
                let mut reached = Paths::new();
                for (&state, ways) in &paths {
                    for to in [with_zero, with_zero | dropped].map(|it| a.step(state, it)) {
                        let sum = reached.entry(to).or_default();
                        *sum = precision.reduced(*sum + ways);
                    }
                }
                reached.remove(&DEAD);
                next.push(*numbers.entry(reached).or_insert_with_key(|new| {
                    held += 256 + 32 * new.len();
                    found.push(new.clone());
                    found.len() - 1
                }));
            }
        }
        drop((found, numbers));

        let step = |&(state, barred): &(usize, Letter), letter: Letter| {
            let to = next[state * letters + letter];
            (letter & barred == 0).then(|| (to, self.numeration.barred_after(letter)))
        };
        let with = |&count: &Option<u32>| {
            let tuples = self.explore(tracks.clone(), (0, 0), step, |it| counts[it.0] == count)?;
            Ok(Counted { count, tuples })
        };
        BTreeSet::from_iter(&counts).into_iter().map(with).collect()
    }
}

/// For each state, in how many ways the number whose digit is the letter `one` can still end, once
/// all the others have. `None` is infinitely many.
fn endings(a: &Automaton, one: Letter, precision: Precision) -> Vec<Option<u32>> {
    let states = || 0..a.accepts.len() as State;
    let after = |state| [0, one].map(|letter| a.step(state, letter) as usize);
    let mut before = vec![Vec::new(); a.accepts.len()];
    for state in states() {
        after(state).iter().for_each(|&to| before[to].push(state));
    }
    let reaching = |mut found: Vec<State>| {
        let mut is_found = vec![false; before.len()];
        while let Some(state) = found.pop() {
            if !std::mem::replace(&mut is_found[state as usize], true) {
                found.extend(&before[state as usize]);
            }
        }
        is_found
    };
    let may_end = reaching(states().filter(|&it| a.is_accepting(it)).collect());
    let may_go_on = reaching(states().filter(|&it| may_end[after(it)[1]]).collect());

    // The endings that have a 1 are counted backwards. A state on a cycle of them waits for ever.
    let awaited = |state| after(state).into_iter().filter(|&to| may_go_on[to]);
    let mut waiting_for = Vec::from_iter(states().map(|it| awaited(it).count()));
    let mut ready = Vec::from_iter(states().filter(|&it| waiting_for[it as usize] == 0));
    let mut with_a_one = vec![None; before.len()];
    while let Some(state) = ready.pop() {
        let later: u32 = awaited(state).filter_map(|to| with_a_one[to]).sum();
        let count = later + u32::from(a.is_accepting(a.step(state, one)));
        with_a_one[state as usize] = Some(precision.reduced(count));
        for &from in before[state as usize]
            .iter()
            .filter(|_| may_go_on[state as usize])
        {
            waiting_for[from as usize] -= 1;
            ready.extend((waiting_for[from as usize] == 0).then_some(from));
        }
    }
    let all = |state| Some(with_a_one[state as usize]? + u32::from(a.is_accepting(state)));
    states().map(all).collect()
}
