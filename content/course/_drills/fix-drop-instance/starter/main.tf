locals {
  regions = ["{{ join("\", \"", all) }}"]
}

{{ before }}
