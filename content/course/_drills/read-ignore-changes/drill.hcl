kind  = "read"
topic = "ignore-changes"
lab   = "lifecycle-ignore-drift"

outcomes = ["nothing", "update", "replace", "error"]

service = services[0]
address = "terraform_data.${service}"
size    = pick(["replicas", "workers", "nodes"])
scaled  = pick([6, 8, 9, 12])
version = pick([4, 12, 31])

# The set-up plays the autoscaler, by applying another value than the default.
apply_args = ["-var", "${size}=${scaled}"]
drift      = "An autoscaler has raised `${size}` to ${scaled}, and that number must stay."
ships      = "This ships a new image of the ${service} service. ${drift}"
settles    = "This stops Terraform from changing the number of ${size} of the ${service} service. ${drift}"

top        = "variable \"${size}\" {\ntype = number\ndefault = 2\n}\n\nresource \"terraform_data\" \"${service}\" {"
same_image = "image = \"${service}:${version}\""
new_image  = "-${same_image}\n+image = \"${service}:${version + 1}\""
object     = "input = {\n${size} = var.${size}\n${image}\n}"
image      = new_image
input      = object
change     = "${top}\n${input}\n+\n+lifecycle {\n+ignore_changes = ${ignored} #!\n+}\n}"

case "one-field" {
  purpose     = ships
  ignored     = "[input.${size}]"
  subjects    = [{ address = address, gets = "update" }]
  reason      = "`ignore_changes` covers the ${size} and nothing else."
  explanation = "Only that field keeps its value from state, so the new image is still shipped."
}

case "one-field-no-image" {
  purpose     = settles
  image       = same_image
  ignored     = "[input.${size}]"
  subjects    = [{ address = address, gets = "nothing" }]
  reason      = "`ignore_changes` covers the ${size} and nothing else."
  explanation = "That field is the only difference between code and state. `ignore_changes` already works in the plan that adds it."
}

case "everything" {
  purpose     = ships
  ignored     = pick(["all", "[input]"])
  subjects    = [{ address = address, gets = "nothing", wanted = ["update"] }]
  reason      = "`ignore_changes` covers the whole of `input`."
  explanation = "The image is ignored together with the ${size}, so the plan is empty for this service and the image is never shipped."
}

case "brackets-on-an-object" {
  purpose     = ships
  ignored     = "[input[\"${size}\"]]"
  subjects    = [{ address = address, gets = "nothing", wanted = ["update"] }]
  reason      = "`ignore_changes` covers the whole of `input`."
  explanation = "This `input` is an object, whose fields take a dot. With square brackets, all of `input` is ignored, and so is the new image."
}

case "brackets-on-a-map" {
  purpose     = ships
  input       = "input = tomap({\n${size} = var.${size}\n${image}\n})"
  ignored     = "[input[\"${size}\"]]"
  subjects    = [{ address = address, gets = "update" }]
  reason      = "`ignore_changes` covers the ${size} and nothing else."
  explanation = "`tomap` makes this `input` a map, whose keys take square brackets. Only that key is ignored, so the new image is shipped."
}

case "other-field" {
  purpose     = settles
  image       = same_image
  ignored     = "[input.image]"
  subjects    = [{ address = address, gets = "update", wanted = ["nothing"] }]
  reason      = "`ignore_changes` covers the image and nothing else."
  explanation = "The ${size} are still compared with the code, so the plan sets them back to 2."
}

case "the-variable" {
  purpose     = settles
  image       = same_image
  ignored     = "[var.${size}]"
  subjects    = [{ address = address, gets = "error", wanted = ["nothing"] }]
  reason      = "`ignore_changes` names something that is not an argument of the resource."
  explanation = "`ignore_changes` lists the resource's own arguments, such as `input.${size}`. It can't list the variable that a value comes from."
}
