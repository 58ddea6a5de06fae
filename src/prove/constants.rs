//! The parts of a claim that read no variable, for which the evaluator can stand in.

use crate::expr::{Arithmetic, Cause, Fault, Number, Part, Program, Value, Variable};

/// The value of a program at these values of its variables. It ends with a fault that
/// [is unsolved](Fault::is_unsolved), and can be tried again once it is.
pub(crate) type Evaluate<'a> = &'a dyn Fn(&Program, &[Number]) -> Result<Value, Fault>;

pub(super) enum Constant {
    /// With 0 or 1 for a truth.
    Is(Number),
    Undefined,
}

/// What `part` comes to, if the variables that it reads are all `known`, and it is within reach.
pub(super) fn constant_part<'a>(
    part: Part,
    known: impl Iterator<Item = (&'a Variable, Option<&'a Number>)>,
    arithmetic: Arithmetic,
    evaluate: Evaluate,
) -> Result<Option<Constant>, Fault> {
    let (names, known): (Vec<_>, Vec<_>) = known.map(|(name, it)| (name.clone(), it)).unzip();
    let (mut program, mut values) = (Program::of_part(part, &names, arithmetic), Vec::new());
    for (place, value) in known.into_iter().enumerate() {
        values.push(match value {
            Some(value) => value.clone(),
            None if program.reads(place) => return Ok(None),
            None => Number::Small(0),
        });
    }
    Ok(match evaluate(&program, &values) {
        Ok(Value::Number(number)) => Some(Constant::Is(number)),
        Ok(truth) => Some(Constant::Is(Number::Small(
            matches!(truth, Value::Truth(true)).into(),
        ))),
        Err(fault) if fault.is_unsolved() || *fault.cause() == Cause::Interrupted => {
            return Err(fault);
        }
        Err(fault) if matches!(fault.cause(), Cause::Invalid(_)) => Some(Constant::Undefined),
        // It is out of the evaluator's reach, but perhaps not of the automata's.
        Err(_) => None,
    })
}
