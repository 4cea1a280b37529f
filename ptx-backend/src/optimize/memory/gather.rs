//! Brings the loads of neighbours in memory together, and the stores, in a function with `noalias` parameters.
//!
//! That promise ends when the function is inlined. `vectorize` comes later, and could no longer move them.

use ptx_ir::{Cursor, Function, Inst};

use super::accesses::{Accesses, Action, Touch};
use super::alias::Location;
use crate::env::Env;
use crate::optimize::Changes;
use crate::optimize::flow::Flow;

/// No access is wider, so accesses that lie further apart gain nothing.
const MAX_DISTANCE: u64 = 16;
/// How many other accesses one may pass.
const MAX_PASSED: usize = 24;

pub(crate) fn is_wanted(func: &Function, env: &Env) -> bool {
    let params = &env.module.signature(env.declaration(func).signature).params;
    !env.attributes(func).kernel && params.iter().any(|param| param.no_alias)
}

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow, accesses: &Accesses) -> Changes {
    let (mut touches, mut has_moved) = (Vec::new(), false);
    for &block in &flow.cfg.order {
        touches.clear();
        touches.extend_from_slice(accesses.of(block));
        // Loads go up, and then stores go down, which is up in the reversed list.
        for index in 0..touches.len() {
            if let Action::Load(place) = touches[index].action {
                let is_obstacle = |it: &Touch| it.may_write(&place, env.module);
                has_moved |= join_neighbour(func, &mut touches[..=index], &place, is_obstacle);
            }
        }
        touches.reverse();
        for index in 0..touches.len() {
            if let Action::Store(place) = touches[index].action {
                let is_obstacle = |it: &Touch| it.may_write(&place, env.module) || it.may_read(&place, env.module);
                has_moved |= join_neighbour(func, &mut touches[..=index], &place, is_obstacle);
            }
        }
    }
    (Changes::ORDER | Changes::UNUSED).when(has_moved)
}

/// Moves the last of the touches to the nearest one that does the same beside `place`, if nothing is in the way.
fn join_neighbour(
    func: &mut Function,
    touches: &mut [Touch],
    place: &Location,
    is_obstacle: impl Fn(&Touch) -> bool,
) -> bool {
    let Some((&own, others)) = touches.split_last() else { return false };
    let distance_to = |other: &Touch| match (own.action, other.action) {
        (Action::Load(_), Action::Load(there)) | (Action::Store(_), Action::Store(there)) => {
            let distance = place.offset.wrapping_sub(there.offset);
            (there.region.anchor == place.region.anchor && distance.unsigned_abs() < MAX_DISTANCE).then_some(distance)
        }
        _ => None,
    };
    let is_passable = |it: &&Touch| !is_obstacle(it) && !matches!(it.action, Action::Synchronize(_));
    let mut passable = others.iter().rev().take(MAX_PASSED).take_while(is_passable).enumerate();
    let Some((passed @ 1.., neighbour, distance)) =
        passable.find_map(|(passed, other)| Some((passed, other.inst, distance_to(other)?)))
    else {
        return false;
    };
    move_beside(func, own, neighbour, distance);
    let first_passed = others.len() - passed;
    touches[first_passed..].rotate_right(1);
    true
}

fn move_beside(func: &mut Function, own: Touch, neighbour: Inst, distance: i64) {
    let block = func.block_of(neighbour).expect("a touch is in a block");
    func.remove(own.inst);
    if matches!(own.action, Action::Store(_)) {
        return func.insert(own.inst, block, Some(neighbour));
    }
    // Its own address may be computed further down.
    let beside = func.arg(neighbour, 0);
    func.args_mut(own.inst)[0] = Cursor::before(func, neighbour).offset(beside, distance);
    func.insert(own.inst, block, func.next(neighbour));
}
