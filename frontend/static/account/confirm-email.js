/** It waits for a press, since programs that scan mail open its links. */

import { api } from "../net/api.js";
import { byId } from "../ui/dom.js";
import { onSubmit } from "../ui/forms.js";

onSubmit("confirm", async () => {
  await api.post("/email-confirmations", { code: location.hash.slice(1) });
  byId("confirm").remove();
  byId("confirmed").hidden = false;
  byId("confirmed").focus();
});
