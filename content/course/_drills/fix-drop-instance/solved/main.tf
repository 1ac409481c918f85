locals {
  regions = ["{{ join("\", \"", open) }}"]
}

{{ after }}

{{ moved }}
