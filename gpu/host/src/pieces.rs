//! Divides a range into launches. CUDA's have blocks of one size, and only so many along each axis.

const MOST_GROUPS: [usize; 3] = [i32::MAX as usize, 65_535, 65_535];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    pub first_group: [usize; 3],
    pub groups: [u32; 3],
    pub size: [u32; 3],
}

/// The first piece has the largest groups. No local size may be zero, or beyond `u32`.
pub fn pieces(global: [usize; 3], local: [usize; 3]) -> impl Iterator<Item = Piece> {
    let is_empty = global.contains(&0);
    // The first group, the number of groups and their size.
    let along = move |axis: usize| {
        let (items, size) = (if is_empty { 0 } else { global[axis] }, local[axis]);
        let (full, rest, most) = (items / size, items % size, MOST_GROUPS[axis]);
        let runs = (0..full).step_by(most);
        runs.map(move |first| (first, (full - first).min(most) as u32, size as u32))
            .chain((rest > 0).then_some((full, 1, rest as u32)))
    };
    along(2).flat_map(move |z| {
        along(1).flat_map(move |y| {
            along(0).map(move |x| Piece {
                first_group: [x.0, y.0, z.0],
                groups: [x.1, y.1, z.1],
                size: [x.2, y.2, z.2],
            })
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn partial_groups_and_long_axes_get_launches_of_their_own() {
        let piece = |first_group, groups, size| Piece { first_group, groups, size };
        assert_eq!(
            Vec::from_iter(pieces([10, 70_000, 2], [4, 1, 3])),
            [
                piece([0, 0, 0], [2, 65_535, 1], [4, 1, 2]),
                piece([2, 0, 0], [1, 65_535, 1], [2, 1, 2]),
                piece([0, 65_535, 0], [2, 4465, 1], [4, 1, 2]),
                piece([2, 65_535, 0], [1, 4465, 1], [2, 1, 2]),
            ]
        );
    }

    #[test]
    fn an_empty_range_has_none() {
        assert_eq!(pieces([0, usize::MAX, usize::MAX], [1; 3]).next(), None);
    }
}
