//! The bindings of exports. With a table they give CSV, and without one GEXF.

use std::io::{self, Write};

use js_sys::{Array, Uint8Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::groups::GroupsModel;
use super::roles::RolesFit;
use super::{Dataset, Outcome, receive};
use crate::export::pieces::in_pieces;
use crate::export::{Data, GroupsExport, GroupsTable, RolesExport, RolesTable};

/// About JavaScript's longest string.
const MOST_BYTES: usize = 500 << 20;

fn blob(write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Outcome<Blob> {
    let blobs = Array::new();
    in_pieces(MOST_BYTES, write, &mut |piece| {
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(piece)));
        blobs.push(&blob.map_err(|_| io::ErrorKind::OutOfMemory)?.into());
        Ok(())
    })?;
    Blob::new_with_blob_sequence(&blobs)
}

#[wasm_bindgen]
impl Dataset {
    fn exported(&self) -> Data<'_> {
        Data { events: &self.events, details: &self.details }
    }

    #[wasm_bindgen(js_name = exportGroups)]
    pub fn export_groups(
        &self,
        model: &GroupsModel,
        source_names: Vec<String>,
        target_names: Vec<String>,
        table: Option<Ts<GroupsTable>>,
    ) -> Outcome<Blob> {
        let export = GroupsExport::new(self.exported(), &model.model, &[source_names, target_names]);
        let table = table.map(receive).transpose()?;
        blob(&|out| export.write(table, out))
    }

    #[wasm_bindgen(js_name = exportRoles)]
    pub fn export_roles(
        &self,
        fit: &RolesFit,
        names: Vec<String>,
        table: Option<Ts<RolesTable>>,
    ) -> Outcome<Option<Blob>> {
        let Some(model) = fit.fit.model() else { return Ok(None) };
        let export = RolesExport::new(self.exported(), &model, &names);
        let table = table.map(receive).transpose()?;
        blob(&|out| export.write(table, out)).map(Some)
    }
}
