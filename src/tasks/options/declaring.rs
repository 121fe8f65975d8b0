//! How a struct of options is declared once, for serde and for the command.

/// Declares options whose fields all have defaults. With the feature `cli`, a field's `arg` makes
/// it a flag, and its docs are the help. `flatten` lists the shared groups that it has too.
macro_rules! options {
    (
        $(#[doc = $doc:literal])*
        $(#[command($($command:tt)*)])*
        pub struct $name:ident {$(
            $(#[doc = $help:literal])*
            #[arg($($arg:tt)*)]
            $(#[serde($($serde:tt)*)])?
            pub $field:ident: $type:ty,
        )*}
        $(flatten { $($group:ident: $group_type:ty),* $(,)? })?
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "cli", derive(clap::Args), $(command($($command)*)),*)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[doc = $help])*
                #[cfg_attr(feature = "cli", arg($($arg)*))]
                $(#[serde($($serde)*)])?
                pub $field: $type,
            )*
            $($(
                /// A group that several tasks share. serde reads its fields as this struct's own.
                #[cfg_attr(feature = "cli", command(flatten))]
                #[serde(flatten)]
                pub $group: $group_type,
            )*)?
        }
    };
}
pub(crate) use options;
