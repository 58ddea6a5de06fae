//! The questions whose answers are reports, values or tables.

use std::fmt::Display;
use std::fs::File;

use fibnim::arguments::{Position, Setup, doubt_about, first_value, parse_pile};
use fibnim::check::{Answers, Catalogue, Claim, Export, Verify};
use fibnim::query::{self, Evaluate, ProveLemmas, Solve, SolvePiles, TableFormat, Tabulate};
use fibnim::search::GrundyValue;
use fibnim::{Error, policy};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;

use crate::calling::log;
use crate::errors::{exception, refusal};
use crate::numbers::{dict_of_columns, value};
use crate::options::Options;
use crate::policy::Function;
use crate::worker::run;

/// A result as the command prints it, in each of its two formats.
#[derive(IntoPyObject)]
pub struct Printed {
    json: String,
    text: String,
}

pub fn printed(result: &(impl Display + Serialize)) -> Printed {
    Printed {
        json: serde_json::to_string(result).expect("every result has JSON"),
        text: result.to_string(),
    }
}

#[pyfunction]
pub fn solve(options: Options) -> PyResult<Printed> {
    let setup = Setup {
        piles: options.piles()?,
        shared_limit: options.flag("shared_limit")?,
        max_take: options.parsed("max_take")?,
        last_take: options.parsed_by("last_take", parse_pile)?,
        names_opening: options.get("opening")?.is_some(),
    };
    let (game, solver, moves) = (options.game()?, options.solver()?, options.flag("moves")?);
    run(&options, move |control| {
        match setup.position(&game, control)? {
            Position::One(state) => Ok(printed(
                &Solve::new(game, state)
                    .solver(solver)
                    .moves(moves)
                    .run(control)?,
            )),
            Position::Several(_) if moves => Err(Error::Input("moves is for one pile".into())),
            Position::Several(piles) => Ok(printed(
                &SolvePiles::new(game, piles).solver(solver).run(control)?,
            )),
        }
    })
}

#[pyfunction]
pub fn evaluate(options: Options<'_>) -> PyResult<Bound<'_, PyAny>> {
    let evaluate = Evaluate::new(options.game()?, options.required_text("formula")?)
        .vocabulary(options.vocabulary()?);
    let evaluation = run(&options, move |control| evaluate.run(control))?;
    value(options.py(), &evaluation.datum())
}

#[pyfunction]
pub fn table(options: Options<'_>) -> PyResult<Bound<'_, PyAny>> {
    let games = options.games()?;
    let first = games
        .first()
        .ok_or_else(|| refusal("rule", "the list is empty"))?;
    let table = Tabulate::new(first.clone(), options.texts("formulas")?)
        .rules(games.iter().map(|it| it.rule().clone()))
        .vocabulary(options.vocabulary()?)
        .grid(options.flag("grid")?)
        .from(options.number("from_")?)
        .to(options.number("to")?)
        .count(options.number("count")?)
        .offset(options.number("offset")?)
        .solver(options.solver()?);
    let (py, condition) = (options.py(), options.text("where")?);
    match options.parsed::<TableFormat>("format")? {
        Some(format) => run(&options, move |control| {
            table.only_where(condition.as_deref()).text(format, control)
        })?
        .into_bound_py_any(py),
        None => {
            let columns = run(&options, move |control| {
                table.only_where(condition.as_deref()).columns(control)
            })?;
            Ok(dict_of_columns(py, columns)?.into_any())
        }
    }
}

fn claim(options: &Options) -> PyResult<Claim> {
    Claim::parse_with(&options.required_text("claim")?, &options.vocabulary()?).map_err(exception)
}

const FOR_ANSWERS: [&str; 4] = ["answers", "column", "values", "complete"];

#[pyfunction]
pub fn check_claim(options: Options) -> PyResult<Printed> {
    options.exclude("a claim", &FOR_ANSWERS)?;
    let (claim, game) = (claim(&options)?, options.game()?);
    let piles = claim.range(options.number("from_")?, options.number("to")?);
    run(&options, move |control| {
        Ok(printed(&claim.check(&game, piles, control)?))
    })
}

/// The report, and the columns of all counterexamples.
#[pyfunction]
pub fn check_all(options: Options<'_>) -> PyResult<(Printed, Bound<'_, PyDict>)> {
    options.flag("all")?;
    options.exclude("a claim", &FOR_ANSWERS)?;
    let (claim, game) = (claim(&options)?, options.game()?);
    let piles = claim.range(options.number("from_")?, options.number("to")?);
    let (report, columns) = run(&options, move |control| {
        claim.gather_counterexamples(&game, piles, control)
    })?;
    Ok((printed(&report), dict_of_columns(options.py(), columns)?))
}

#[pyfunction]
pub fn check_answers(options: Options) -> PyResult<Printed> {
    options.exclude("answers", &["claim", "all", "for_"])?;
    let mut answers = Answers::new(options.game()?)
        .vocabulary(options.vocabulary()?)
        .from(options.number("from_")?)
        .to(options.number("to")?)
        .complete(options.flag("complete")?);
    for (heading, meaning) in options.pairs("column")? {
        answers = answers.column(&heading, &meaning).map_err(exception)?;
    }
    if let Some(meaning) = options.text("values")? {
        answers = answers.values(&meaning).map_err(exception)?;
    }
    let path = options.path("answers")?.unwrap_or_default();
    run(&options, move |control| {
        let file = File::open(&path).map_err(|why| Error::io(&path, why))?;
        Ok(printed(&answers.judge(file, &path, control)?))
    })
}

/// The user's file of claims, or the known ones.
fn catalogue(options: &Options) -> PyResult<Catalogue> {
    let name = if options.flag("known")? {
        "known"
    } else {
        "claims"
    };
    options.exclude(
        name,
        &[
            "claim", "all", "rule", "allow", "misere", "opening", "let", "for_",
        ],
    )?;
    options.exclude(name, &FOR_ANSWERS)?;
    let (Some(path), "claims") = (options.path("claims")?, name) else {
        options.exclude(name, &["claims"])?;
        return Catalogue::known().map_err(exception);
    };
    let catalogue = run(options, move |_| {
        Catalogue::read(
            File::open(&path).map_err(|why| Error::io(&path, why))?,
            &path,
        )
    })?;
    for doubt in catalogue
        .claims()
        .iter()
        .filter_map(|it| doubt_about(it.game().rule()))
    {
        log(options.py(), &doubt)?;
    }
    Ok(catalogue)
}

#[pyfunction]
pub fn check_catalogue(options: Options) -> PyResult<Printed> {
    let catalogue = catalogue(&options)?;
    let (from, to) = (options.number("from_")?, options.number("to")?);
    run(&options, move |control| {
        Ok(printed(&catalogue.check(from, to, control)?))
    })
}

#[pyfunction]
pub fn prove(options: Options) -> PyResult<Printed> {
    let (claim, game) = (claim(&options)?, options.game()?);
    let from = options.parsed_by("from_", parse_pile)?;
    let from = from.unwrap_or(first_value(&options.vocabulary()?).into());
    let export = export(&options)?;
    run(&options, move |control| {
        Ok(printed(
            &claim.prove_and_export(&game, &from, &export, control)?,
        ))
    })
}

fn export(options: &Options) -> PyResult<Export> {
    let export = Export::default().lean(options.path("lean")?);
    Ok(export.walnut(options.path("walnut")?))
}

#[pyfunction]
pub fn prove_catalogue(options: Options) -> PyResult<Printed> {
    let (catalogue, from) = (
        catalogue(&options)?,
        options.parsed_by("from_", parse_pile)?,
    );
    let export = export(&options)?;
    run(&options, move |control| {
        Ok(printed(
            &catalogue.prove_and_export(from, &export, control)?,
        ))
    })
}

#[pyfunction]
pub fn lemmas(options: Options) -> PyResult<Printed> {
    let last = options.number("grundy_to")?;
    let lemmas = ProveLemmas::new(options.game()?)
        .learn(options.flag("learn")?)
        .grundy_to(last.map(|last| last.try_into().unwrap_or(GrundyValue::MAX)))
        .walnut(options.path("walnut")?);
    run(&options, move |control| Ok(printed(&lemmas.run(control)?)))
}

#[pyfunction]
pub fn recurrence(options: Options) -> PyResult<Printed> {
    let game = options.game()?;
    run(&options, move |control| {
        Ok(printed(&query::recurrence(game.rule(), control)?))
    })
}

#[pyfunction]
pub fn verify(options: Options) -> PyResult<Printed> {
    let mut verify = Verify::new(options.game()?).seed(options.number("seed")?.unwrap_or_default());
    if let Some(to) = options.number("to")? {
        verify = verify.to(to);
    }
    if let Some(solver) = options.solver()? {
        verify = verify.solver(solver);
    }
    if let Some(file) = options.path("checkpoint")? {
        verify = verify.checkpoint(file);
    }
    if let Some(shard) = options.parsed("shard")? {
        verify = verify.shard(shard);
    }
    if let Some(function) = options.get("policy")?.filter(|it| it.is_callable()) {
        // The function needs no threads, but a bad number of them is refused all the same.
        options.threads()?;
        return Ok(printed(
            &Function::new(function).verify(verify.every_state(), options.control()?)?,
        ));
    }
    if let Some(name) = options.text("policy")? {
        verify = verify.policy(policy::policy(&name).map_err(exception)?);
    }
    run(&options, move |control| Ok(printed(&verify.run(control)?)))
}
