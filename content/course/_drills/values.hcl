# Every template can read these values, and can set its own in their place.

teams = shuffle(["billing", "security", "analytics", "support", "search", "payments", "mobile", "identity"])
team  = teams[0]

files = shuffle([
  { name = "invoices", path = "out/invoices.csv", what = "the invoice export", content = "id,amount" },
  { name = "audit_log", path = "out/audit.log", what = "the audit log", content = "started" },
  { name = "price_list", path = "out/prices.csv", what = "the price list", content = "item,price" },
  { name = "certificate", path = "out/site.pem", what = "the site's certificate", content = "certificate" },
  { name = "allow_list", path = "out/allowed.txt", what = "the list of allowed addresses", content = "10.0.0.0/16" },
  { name = "dns_zone", path = "out/zone.db", what = "the DNS zone", content = "www A 10.0.0.8" },
  { name = "schema", path = "out/schema.sql", what = "the database schema", content = "create table orders" },
  { name = "backup_plan", path = "out/backups.yml", what = "the backup plan", content = "keep: 30" },
])

services = shuffle(["api", "checkout", "gateway", "mailer", "reports", "scheduler", "uploads", "worker"])
regions  = shuffle(["eu", "us", "ap", "sa", "ca", "af"])

# A harmless change to a resource, for a read drill to ask about beside the one that matters.
neighbour = pick([
  {
    says   = "This also raises the limit of an alarm."
    object = { address = "terraform_data.${alarm}", gets = "update", outcomes = neighbour_outcomes }
    diff   = <<-EOT
      resource "terraform_data" "${alarm}" {
      -  input = { limit = ${limit} }
      +  input = { limit = ${limit + 15} }
      }
    EOT
  },
  {
    says   = "This also puts the limit of an alarm in a local value."
    object = { address = "terraform_data.${alarm}", gets = "nothing", outcomes = neighbour_outcomes }
    diff   = <<-EOT
      +locals {
      +  ${alarm}_limit = ${limit}
      +}
      +
      resource "terraform_data" "${alarm}" {
      -  input = ${limit}
      +  input = local.${alarm}_limit
      }
    EOT
  },
  {
    says   = "This also sorts the arguments of one block."
    object = { address = "random_pet.${label}", gets = "nothing", outcomes = neighbour_outcomes }
    diff   = <<-EOT
      resource "random_pet" "${label}" {
      -  separator = "_"
         length = 3
      +  separator = "_"
      }
    EOT
  },
  {
    says   = "This also sets `length` to its default value."
    object = { address = "random_pet.${label}", gets = "nothing", outcomes = neighbour_outcomes }
    diff   = <<-EOT
      resource "random_pet" "${label}" {
         prefix = "${teams[2]}"
      +  length = 2
      }
    EOT
  },
  {
    says   = "This also sends an alarm to one more team."
    object = { address = "terraform_data.${alarm}", gets = "update", outcomes = neighbour_outcomes }
    diff   = <<-EOT
      resource "terraform_data" "${alarm}" {
      -  input = ["${teams[2]}"]
      +  input = ["${teams[2]}", "${teams[3]}"]
      }
    EOT
  },
  {
    says   = "This also makes a test name longer. Nobody needs the old one."
    object = { address = "random_pet.${label}", gets = "replace", outcomes = neighbour_outcomes }
    diff   = <<-EOT
      resource "random_pet" "${label}" {
      -  length = 2
      +  length = 3
      }
    EOT
  },
  {
    says   = "This also cleans up an alarm that nobody needs."
    object = { address = "terraform_data.${alarm}", gets = "destroy", outcomes = neighbour_outcomes }
    diff   = <<-EOT
      -resource "terraform_data" "${alarm}" {
      -  input = { limit = ${limit} }
      -}
    EOT
  },
  {
    says   = "This also sorts the settings of an alarm."
    object = { address = "terraform_data.${alarm}", gets = "nothing", outcomes = neighbour_outcomes }
    diff   = <<-EOT
      resource "terraform_data" "${alarm}" {
      -  input = { minutes = 5, limit = ${limit} }
      +  input = { limit = ${limit}, minutes = 5 }
      }
    EOT
  },
  {
    says   = "This also changes which team an alarm calls first."
    object = { address = "terraform_data.${alarm}", gets = "update", outcomes = neighbour_outcomes }
    diff   = <<-EOT
      resource "terraform_data" "${alarm}" {
      -  input = ["${teams[2]}", "${teams[3]}"]
      +  input = ["${teams[3]}", "${teams[2]}"]
      }
    EOT
  },
])
neighbour_outcomes = ["nothing", "update", "replace", "destroy"]
alarm              = pick(["cpu_alarm", "disk_alarm", "queue_alarm", "error_alarm"])
label              = pick(["preview_name", "test_user", "sandbox_name"])
limit              = pick([60, 70, 75, 80])

# A harmless change that touches no resource.
tidying = pick([
  <<-EOT
    variable "environment" {
    +  description = "The name of this environment."
       default = "production"
    }
  EOT
  ,
  <<-EOT
    variable "owner" {
    +  type = string
       default = "platform"
    }
  EOT
  ,
  <<-EOT
    +output "contact" {
    +  value = "${teams[4]}@example.com"
    +}
  EOT
  ,
  <<-EOT
    -# Ask ${teams[4]} before you change this
    +# Ask the ${teams[4]} team before you change this.
    variable "cost_center" {
       default = ${pick([410, 520, 730])}
    }
  EOT
  ,
  <<-EOT
    -# Nothing uses this variable any more.
    -variable "old_region" {
    -  default = "${regions[5]}"
    -}
  EOT
])

# A read template sets `change`, `purpose` and `subjects`, and these put the harmless changes around them.
description = "${purpose} ${neighbour.says}"
diff        = shuffle([change, neighbour.diff, tidying])
objects     = concat(subjects, [neighbour.object])

hints = [
  "State holds the addresses of the old code: the unchanged lines and the deleted lines. Look for each of them in the new code.",
  "The description says what the author wants. Only the diff decides what the plan does.",
]

# Ids of eight bytes, as `random_id` imports them.
import_ids = shuffle(["q83vEjRWeJA", "3q2-7wECAwQ", "Zm9vYmFyISE", "n4bQgYhMfWU", "LPJNul-wow4", "pZGm1Av0IEA"])

# For the fix drills: a resource that must stay as it is, a module of one resource, and the blocks for a map called `moves`.
other      = <<-EOT
  resource "local_file" "${files[0].name}" {
    filename = "${files[0].path}"
    content  = "${files[0].content}"
  }
EOT
key_module = "resource \"random_id\" \"this\" {\nbyte_length = 8\n}"
moved      = join("\n\n", [for from, to in moves : "moved {\nfrom = ${from}\nto = ${to}\n}"])
