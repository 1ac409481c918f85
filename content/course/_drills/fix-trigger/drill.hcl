kind  = "fix"
topic = "replace-triggers"
lab   = "lifecycle-cascade"

machine  = "${services[0]}_vm"
address  = "random_pet.${machine}"
other_vm = "random_pet.${services[1]}_vm"
variable = pick(["image", "boot_script", "kernel"])
holder   = "resource \"terraform_data\" \"${variable}\" {\n  input = var.${variable}\n}"
existing = holder
ending   = "}"

case "resource" {}

case "wrong-attribute" {
  ending = "\nlifecycle {\nreplace_triggered_by = [terraform_data.${variable}.id]\n}\n}"
}

case "only-a-variable" {
  lab      = "lifecycle-literals"
  existing = "output \"${variable}\" {\nvalue = var.${variable}\n}"
}
