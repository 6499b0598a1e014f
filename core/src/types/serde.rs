//! A vector is serialised as a tuple of its lanes. Stored data depends on that.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Lanes, Scalar, Vector, Width};

impl<T: Scalar + Serialize, const N: usize> Serialize for Vector<T, N>
where
    Lanes<N>: Width,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(N)?;
        self.iter().try_for_each(|lane| tuple.serialize_element(lane))?;
        tuple.end()
    }
}

impl<'de, T: Scalar + Deserialize<'de>, const N: usize> Deserialize<'de> for Vector<T, N>
where
    Lanes<N>: Width,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(N, LaneVisitor(PhantomData)).map(Self::from_array)
    }
}

struct LaneVisitor<T, const N: usize>(PhantomData<T>);

impl<'de, T: Scalar + Deserialize<'de>, const N: usize> Visitor<'de> for LaneVisitor<T, N> {
    type Value = [T; N];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {N} lanes of {:?}{N}", T::LANE_KIND)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<[T; N], A::Error> {
        let mut lanes = [T::ZERO; N];
        for (index, lane) in lanes.iter_mut().enumerate() {
            *lane = sequence.next_element()?.ok_or_else(|| Error::invalid_length(index, &self))?;
        }
        Ok(lanes)
    }
}
