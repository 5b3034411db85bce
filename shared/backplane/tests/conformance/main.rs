//! One suite for every form of the backplane, and the faults that are each form's own.

mod embedded;
mod fixtures;
mod redis;
mod suite;
