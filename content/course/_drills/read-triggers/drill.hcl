kind  = "read"
topic = "replace-triggers"
lab   = "lifecycle-cascade"

outcomes = ["nothing", "update", "replace", "error"]

machine = "${services[0]}_vm"
address = "random_pet.${machine}"
source  = pick(["template", "boot_config", "base_image"])
trigger = "terraform_data.${source}"
version = pick([2, 14, 40])
purpose = "This updates the ${replace(source, "_", " ")}. The ${services[0]} machine reads it only when it starts, so the machine must be replaced."

updated   = "resource \"terraform_data\" \"${source}\" {\n-input = \"v${version}\"\n+input = \"v${version + 1}\"\n}\n"
unchanged = "resource \"terraform_data\" \"${source}\" {\ninput = \"v${version}\"\n}\n"
opening   = "resource \"random_pet\" \"${machine}\" {\nprefix = \"${services[0]}\""
top       = updated
change    = "${top}\n${opening}\n+\n+lifecycle {\n+replace_triggered_by = [${listed}] #!\n+}\n}"

case "whole-resource" {
  listed      = trigger
  subjects    = [{ address = address, gets = "replace" }]
  reason      = "Its `replace_triggered_by` lists a resource or an attribute that changes in this plan."
  explanation = "When the list names a whole resource, any update of that resource replaces this one. It works in the same plan that adds it."
}

case "the-id" {
  listed      = "${trigger}.id"
  subjects    = [{ address = address, gets = "nothing", wanted = ["replace"] }]
  reason      = "Its `replace_triggered_by` lists a resource or an attribute that stays the same in this plan."
  explanation = "An update in place keeps the `id`. List the whole resource, or an attribute that does change."
}

case "depends-on" {
  change      = "${updated}\n${opening}\n+\n+depends_on = [${trigger}] #!\n}"
  subjects    = [{ address = address, gets = "nothing", wanted = ["replace"] }]
  reason      = "It has no `replace_triggered_by`, and none of its arguments changes."
  explanation = "`depends_on` only sets the order of operations. It never causes a replacement."

  wrong_reasons = [
    "`depends_on` replaces it when the other resource changes.",
    "`depends_on` is an argument that needs a new object.",
    "`depends_on` updates it in place when the other resource changes.",
  ]
}

case "only-added" {
  purpose     = "From now on, a new ${replace(source, "_", " ")} must replace the ${services[0]} machine. The machine must not be replaced today."
  top         = unchanged
  listed      = trigger
  subjects    = [{ address = address, gets = "nothing" }]
  reason      = "Its `replace_triggered_by` lists a resource or an attribute that stays the same in this plan."
  explanation = "Adding `replace_triggered_by` replaces nothing by itself. It waits for a change to what it lists."
}

case "keepers-added" {
  purpose     = "From now on, a new ${replace(source, "_", " ")} must replace the ${services[0]} machine. The machine must not be replaced today."
  change      = "${unchanged}\n${opening}\n+keepers = { version = ${trigger}.output } #!\n}"
  subjects    = [{ address = address, gets = "replace", wanted = ["nothing"] }]
  reason      = "One of its own arguments changes, and that needs a new object."
  explanation = "`keepers` is an argument of the resource, so adding it is a change that replaces the object today."

  wrong_reasons = [
    "`keepers` has no effect until its value changes a second time.",
    "The provider can add `keepers` to an existing object.",
    "`keepers` can't refer to another resource.",
  ]
}

case "a-variable" {
  lab         = "lifecycle-literals"
  top         = "variable \"${source}\" {\n-default = \"v${version}\"\n+default = \"v${version + 1}\"\n}\n"
  listed      = "var.${source}"
  subjects    = [{ address = address, gets = "error", wanted = ["replace"] }]
  reason      = "Its `replace_triggered_by` lists something that is not allowed there."
  explanation = "A variable is not in state, so a plan can't see it change. Store it in a `terraform_data`, and list that."
}
