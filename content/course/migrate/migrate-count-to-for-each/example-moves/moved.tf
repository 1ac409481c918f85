moved {
  from = random_pet.mailbox[0]
  to   = random_pet.mailbox["ana"]
}

moved {
  from = random_pet.mailbox[1]
  to   = random_pet.mailbox["ben"]
}

moved {
  from = random_pet.mailbox[2]
  to   = random_pet.mailbox["eva"]
}
