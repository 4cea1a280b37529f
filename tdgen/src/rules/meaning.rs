//! What an operation computes: a tree of `MeaningFunction`s over its operands, with a type for each part.

use super::Result;
use crate::target::Walk;
use crate::{Dag, Record, Value};

/// The type of a part of a meaning, by what else has that type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Like {
    Result,
    Operand(usize),
    Bit,
}

#[derive(Clone, Debug)]
pub(crate) enum Meaning<'a> {
    /// The result or an operand.
    Value(Like),
    Number(i64, Like),
    Apply {
        function: &'a str,
        args: Vec<Meaning<'a>>,
        like: Like,
        converts: bool,
    },
}

impl<'a> Meaning<'a> {
    pub fn like(&self) -> Like {
        match *self {
            Self::Value(like) | Self::Number(_, like) | Self::Apply { like, .. } => like,
        }
    }

    /// `like` is the type that the whole has if its parts do not say.
    pub fn read(owner: Record<'a>, dag: Dag<'a>, operands: usize, like: Like) -> Result<Self> {
        Reader { owner, operands, walk: Walk::new(owner, "meaning") }.read((Value::Dag(dag), None), like)
    }
}

type Arg<'a> = (Value<'a>, Option<&'a str>);

struct Reader<'a> {
    owner: Record<'a>,
    operands: usize,
    walk: Walk<'a>,
}

impl<'a> Reader<'a> {
    fn read(&self, arg: Arg<'a>, like: Like) -> Result<Meaning<'a>> {
        self.walk.visit(1)?;
        let dag = match arg {
            (_, Some(name)) => return self.named(name).map(Meaning::Value),
            (Value::Int(number), _) => return Ok(Meaning::Number(number, like)),
            (Value::Dag(dag), _) => dag,
            (other, _) => return Err(self.owner.error(format!("`{other}` cannot be part of a meaning"))),
        };
        let (function, shape) = self.function(dag)?;
        let like = self.own_type(arg)?.unwrap_or(like);
        let operands_like = match shape {
            "test" | "conversion" => self.first_type(dag.args())?.unwrap_or(Like::Result),
            _ => like,
        };
        let args = dag.args().enumerate().map(|(index, arg)| {
            let is_condition = shape == "choice" && index == 0;
            self.read(arg, if is_condition { Like::Bit } else { operands_like })
        });
        let args = args.collect::<Result<Vec<Meaning>>>()?;
        let converts = shape == "conversion" || function.starts_with("fp_exceeds");
        Ok(Meaning::Apply { function, args, like, converts })
    }

    fn named(&self, name: &str) -> Result<Like> {
        match ["a", "b", "c"].iter().take(self.operands).position(|&known| known == name) {
            Some(index) => Ok(Like::Operand(index)),
            None if name == "r" => Ok(Like::Result),
            None => Err(self.owner.error(format!("`${name}` is not an operand of this operation"))),
        }
    }

    fn function(&self, dag: Dag<'a>) -> Result<(&'a str, &'a str)> {
        match dag.operator() {
            Value::Record(function) if function.is_a("MeaningFunction") => {
                let count: usize = function.get("NumOperands")?;
                if count != dag.len() {
                    return Err(self.owner.error(format!("`{}` takes {count} operands in `{dag}`", function.name())));
                }
                Ok((function.name(), function.get("Shape")?))
            }
            other => Err(self.owner.error(format!("`{other}` is not a `MeaningFunction`"))),
        }
    }

    /// `None` for what takes the type of its neighbours, as a number does.
    fn own_type(&self, arg: Arg<'a>) -> Result<Option<Like>> {
        match arg {
            (_, Some(name)) => self.named(name).map(Some),
            (Value::Dag(dag), _) => match self.function(dag)?.1 {
                "test" => Ok(Some(Like::Bit)),
                "conversion" => Ok(Some(Like::Result)),
                shape => self.first_type(dag.args().skip(usize::from(shape == "choice"))),
            },
            _ => Ok(None),
        }
    }

    fn first_type(&self, mut args: impl Iterator<Item = Arg<'a>>) -> Result<Option<Like>> {
        args.find_map(|arg| self.own_type(arg).transpose()).transpose()
    }
}
