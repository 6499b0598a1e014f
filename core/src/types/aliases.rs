//! OpenCL's names for the vector types.

crate::for_each_type! {
    types(all), widths(vector);
    /// OpenCL's `$name`. Its methods and operators are those of [`Vector`](crate::Vector).
    pub type [<$Name>] = Gen;
}
