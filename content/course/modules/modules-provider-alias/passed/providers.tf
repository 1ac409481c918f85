# Frankfurt, the company's main region.
provider "local" {}

# Sydney, for customers in Australia.
provider "local" {
  alias = "sydney"
}

# Dublin, for the replicas of backups.
provider "local" {
  alias = "dublin"
}
